"""The first half of img2col: copying each window of the image into a column."""

import math
from collections.abc import Mapping, Sequence

from pyopt.dialects import linalg, shaped, tensor
from pyopt.ir import AffineExpr, AffineMap, Mixed, Type, Value
from pyopt.ir.affine import Constant, Dim, Symbol
from pyopt.rewrite import Builder
from pyopt.transforms.linalg.img2col.layout import Axis, MatrixLayout


def gather_columns(
    builder: Builder,
    op: linalg.Convolution,
    layout: MatrixLayout,
    sizes: Mapping[int, Mixed],
    in_body: bool,
) -> linalg.Generic:
    """`sizes` has the size of each loop that the columns span."""
    dynamic = [loop for loop, size in sizes.items() if isinstance(size, Value)]
    extents: dict[int, AffineExpr] = {
        loop: Constant(size) if isinstance(size, int) else Symbol(dynamic.index(loop))
        for loop, size in sizes.items()
    }
    symbols = [sizes[loop] for loop in dynamic]
    shape = [_axis_size(builder, axis, sizes) for axis in layout.columns]
    loops: dict[int, AffineExpr] = dict.fromkeys(range(op.num_loops), Constant(0))
    for position, axis in enumerate(layout.columns):
        indices = _delinearize(Dim(position), [extents[loop] for loop in axis])
        loops.update(zip(axis, indices, strict=True))
    read_map = op.indexing_maps[0].substitute([*loops.values()], (), len(shape), len(symbols))
    # An indexing map has no symbols, and so cannot divide by a size that is known only at run time.
    if in_body or any(loop in dynamic for loop in layout.pixels + layout.patch):
        return _gather_in_body(builder, op.inputs[0], read_map, symbols, shape)
    return copy_through(builder, op.inputs[0], AffineMap.of(len(shape), read_map.results), shape)


def _axis_size(builder: Builder, axis: Axis, sizes: Mapping[int, Mixed]) -> Mixed:
    factors = [sizes[loop] for loop in axis]
    if len(factors) == 1:
        return factors[0]
    if not shaped.dynamic_sizes(factors):
        return math.prod(shaped.static_sizes(factors))
    from pyopt.dialects import affine  # static sizes need not wait for it to load

    return builder.as_value(affine.composed_product(builder, factors))


def _delinearize(position: AffineExpr, extents: Sequence[AffineExpr]) -> list[AffineExpr]:
    """The indices, in a box of these extents, of a row-major position."""
    indices = []
    for inner in range(1, len(extents) + 1):
        stride = math.prod(extents[inner:], start=Constant(1))
        indices.append(position // stride)
        position %= stride
    return indices


def copy_through(
    builder: Builder, source: Value, read_map: AffineMap, shape: Sequence[Mixed]
) -> linalg.Generic:
    """result[i] = source[read_map(i)], for a result of this shape."""
    source = _trimmed(builder, source, read_map, shape)
    copy = _parallel_op(builder, {source: read_map}, shape, source.ranked_type.element)
    builder.at_end(copy.body).insert(linalg.Yield(copy.body.arguments[:1]))
    return copy


def _parallel_op(
    builder: Builder, inputs: Mapping[Value, AffineMap], shape: Sequence[Mixed], element: Type
) -> linalg.Generic:
    """A generic that gives a new tensor of this shape. Its body is still empty."""
    init, rank = builder.emit(tensor.Empty.create(shape, element)), len(shape)
    maps = [*inputs.values(), AffineMap.identity(rank)]
    return builder.insert(linalg.Generic.create([*inputs], [init], maps, [linalg.PARALLEL] * rank))


def _trimmed(builder: Builder, source: Value, read_map: AffineMap, shape: Sequence[Mixed]) -> Value:
    """A dimension that is indexed by a bare loop sets that loop's size, so it may have no surplus.

    That happens when a 1-wide window lets the index simplify, in an image larger than is needed.
    """
    wanted = {
        dim: size
        for dim, loop in enumerate(read_map.dim_positions)
        if loop is not None and isinstance(size := shape[loop], int)
    }
    if all(source.ranked_type.shape[dim] == size for dim, size in wanted.items()):
        return source
    rank = source.ranked_type.rank
    sizes = [wanted[d] if d in wanted else shaped.size_of(builder, source, d) for d in range(rank)]
    return builder.emit(tensor.ExtractSlice.create(source, *shaped.corner_of(sizes)))


def _gather_in_body(
    builder: Builder, image: Value, read_map: AffineMap, symbols: list[Mixed], shape: list[Mixed]
) -> linalg.Generic:
    from pyopt.dialects import affine

    gather = _parallel_op(builder, {}, shape, image.ranked_type.element)
    body = builder.at_end(gather.body)
    position = [body.emit(linalg.Index.create(loop)) for loop in range(len(shape))]
    indices = affine.composed_results(body, read_map, [*position, *symbols])
    element = body.emit(tensor.Extract.create(image, list(map(body.as_value, indices))))
    body.insert(linalg.Yield([element]))
    return gather

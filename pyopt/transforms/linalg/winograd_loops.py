"""Spells out each of Winograd's transforms as loops of small matrix products."""

import math
from collections.abc import Sequence

from pyopt.dialects import affine, linalg, scf, shaped, tensor
from pyopt.dialects.linalg.winograd_algorithms import Matrix
from pyopt.dialects.scalar import Scalar
from pyopt.dialects.scf.nests import for_nest
from pyopt.ir import AffineMap, Mixed, Type, Value
from pyopt.ir.affine import Dim
from pyopt.ir.attributes import FloatAttr
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import FloatType, TensorType
from pyopt.rewrite import Builder, Decline, Rewriter, pattern


def decompose_transform(op: linalg.WinogradTransform, rewriter: Rewriter) -> scf.For:
    """Replaces it by loops that multiply each tile by constant matrices. Gives the outermost."""
    if not isinstance(op.source.ranked_type.element, FloatType):
        raise Decline("its elements are not floats")
    if isinstance(op, linalg.WinogradFilterTransform):
        counted, dims, step = op.source, [0, 3], _transform_filter
    elif isinstance(op, linalg.WinogradInputTransform):
        counted, dims, step = op.init, [2, 3, 4, 5], _transform_input
    else:
        counted, dims, step = op.source, [2, 3, 4, 5], _transform_output

    zero = rewriter.constant(0)
    ends = [rewriter.as_value(shaped.size_of(rewriter, counted, dim)) for dim in dims]
    one = rewriter.constant(1)
    loops = for_nest(rewriter, [(zero, end, one) for end in ends], [op.init])
    end, counters = loops[-1].terminator, [loop.induction_variable for loop in loops]
    end.set_operands([step(rewriter.before(end), op, loops[-1].iter_args[0], zero, *counters)])
    rewriter.replace(op, loops[0])
    return loops[0]


@pattern
def spell_out_winograd_transform(op: linalg.WinogradTransform, rewriter: Rewriter) -> None:
    """winograd_input_transform %a -> for each tile { matmul (matmul %B, tile), (transpose %B) }"""
    decompose_transform(op, rewriter)


def _transform_filter(b: Builder, op: linalg.WinogradTransform, dest: Value, *at: Value) -> Value:
    zero, filter, channel = at
    window = _take(b, op.source, [filter, zero, zero, channel], 1, op.sides(op.algorithm.r))
    tile = _multiplied(b, op, window, Scalar.constant(b, 0, window.ranked_type.element).value)
    return _put(b, tile, dest, [zero, zero, channel, filter], 0)


def _transform_input(b: Builder, op: linalg.WinogradTransform, dest: Value, *at: Value) -> Value:
    _, *place, image, channel = at
    corner = [image, *_pixel(b, op, place), channel]
    samples = _take(b, op.source, corner, 1, op.sides(op.algorithm.tile))
    tile = _multiplied(b, op, samples, Scalar.constant(b, 0, samples.ranked_type.element).value)
    return _put(b, tile, dest, [0, 0, *place, image, channel], 0)


def _transform_output(b: Builder, op: linalg.WinogradTransform, dest: Value, *at: Value) -> Value:
    _, *place, image, filter = at
    tile = _take(b, op.source, [0, 0, *place, image, filter], 0, op.sides(op.algorithm.tile))
    zero = Scalar.constant(b, 0, element := tile.ranked_type.element).value
    corner = [image, *_pixel(b, op, place), filter]
    before = _take(b, dest, corner, 1, op.sides(op.algorithm.m))
    if (scale := math.prod(op.sides(op.algorithm.scale))) == 1:
        return _put(b, _multiplied(b, op, tile, zero, onto=before), dest, corner, 1)

    product = _multiplied(b, op, tile, zero)
    inputs = [Scalar.constant(b, scale, element).value, product]
    maps = [AffineMap.of(2, []), *[AffineMap.identity(2)] * 2]
    scaled = b.insert(linalg.Generic.create(inputs, [before], maps, [linalg.PARALLEL] * 2))
    body, (factor, term, total) = b.at_end(scaled.body), scaled.body.arguments
    body.insert(linalg.Yield([(Scalar(body, factor) * term + total).value]))
    return _put(b, scaled.result, dest, corner, 1)


def _pixel(builder: Builder, op: linalg.WinogradTransform, tile: Sequence[Value]) -> list[Value]:
    """Where a tile starts in the image."""
    maps = (AffineMap.of(1, [Dim(0) * step]) for step in op.sides(op.algorithm.m))
    return [builder.emit(affine.Apply.create(m, [i])) for m, i in zip(maps, tile, strict=True)]


def _multiplied(
    b: Builder, op: linalg.WinogradTransform, tile: Value, zero: Value, onto: Value | None = None
) -> Value:
    """`matrix @ tile @ transpose(matrix)`, less the factor of a side that stays as it is."""
    for axis in op.axes:
        shape = list(tile.ranked_type.shape)
        shape[axis] = len(op.matrix)
        if onto and axis == op.axes[-1]:
            init = onto
        else:
            empty = b.emit(tensor.Empty.create(shape, zero.type))
            init = b.emit(linalg.Fill.create([zero], [empty]))
        rows = list(zip(*op.matrix, strict=True)) if axis else op.matrix
        matrix = _constant(b, rows, zero.type)
        tile = b.emit(linalg.Matmul.create([tile, matrix] if axis else [matrix, tile], [init]))
    return tile


def _constant(builder: Builder, rows: Matrix, element: Type) -> Value:
    assert isinstance(element, FloatType)
    entries = (FloatAttr.of(entry, element) for row in rows for entry in row)
    type = TensorType((len(rows), len(rows[0])), element)
    return builder.constant(DenseElementsAttr.of(type, entries))


def _plane(corner: Sequence[Mixed], first_dim: int, shape: Sequence[int]) -> shaped.Box:
    """The box that has this shape in two neighbouring dimensions, and is 1 long in the others."""
    sizes = [1] * len(corner)
    sizes[first_dim : first_dim + 2] = shape
    return shaped.Box(corner, sizes, [1] * len(corner))


def _take(
    b: Builder, source: Value, corner: Sequence[Mixed], first_dim: int, shape: Sequence[int]
) -> Value:
    type = TensorType(tuple(shape), source.ranked_type.element)
    return b.emit(tensor.ExtractSlice.create(source, *_plane(corner, first_dim, shape), type))


def _put(b: Builder, tile: Value, dest: Value, corner: Sequence[Mixed], first_dim: int) -> Value:
    box = _plane(corner, first_dim, tile.ranked_type.shape)
    return b.emit(tensor.InsertSlice.create(tile, dest, *box))

"""Operators that move elements one by one, and so become linalg ops or loops."""

from pyopt.conversions.tosa.emission import (
    dim,
    element_at,
    empty,
    folded_dim,
    loop_index,
    mapped,
    result_sizes,
)
from pyopt.conversions.tosa.guards import constant_list, lowering, result_shape
from pyopt.dialects import linalg, scf, shaped, tensor, tosa
from pyopt.dialects.scalar import Scalar
from pyopt.ir import DYNAMIC, Value
from pyopt.ir.types import element_type, index
from pyopt.rewrite import Converter, Decline


@lowering
def transpose_to_named(op: tosa.Transpose, rewriter: Converter) -> Value:
    """tosa.transpose -> linalg.transpose"""
    sizes = shaped.sizes_of(rewriter, op.input)
    init = empty(rewriter, [sizes[axis] for axis in op.perms], element_type(op.input.type))
    return rewriter.emit(linalg.Transpose.create(op.input, init, op.perms))


@lowering
def reverse_to_generic(op: tosa.Reverse, rewriter: Converter) -> Value:
    """reverse(x) -> generic {extract x[n - 1 - i]}"""
    sizes, length = shaped.unfolded_sizes_of(rewriter, op.input), dim(rewriter, op.input, op.axis)

    def body(out: Scalar) -> Scalar:
        indices = []
        for axis in range(len(sizes)):
            i = loop_index(out.builder, axis)
            indices.append(i.like(length) - 1 - i if axis == op.axis else i)
        return element_at(out.builder, op.input, *indices)

    return mapped(rewriter, [], empty(rewriter, sizes, element_type(op.input.type)), body)


@lowering
def tile_to_generic(op: tosa.Tile, rewriter: Converter) -> Value:
    """tile(x) -> reshape(x, broadcast along a new axis before each of its own)"""
    if -1 in (multiples := constant_list(op.multiples, "list of multiples")):
        raise Decline("one of its multiples is not known")
    pairs = zip(multiples, shaped.unfolded_sizes_of(rewriter, op.input), strict=True)
    sizes = [size for pair in pairs for size in pair]
    own_axes = range(1, len(sizes), 2)
    init = empty(rewriter, sizes, element_type(op.input.type))
    copies = mapped(rewriter, [(op.input, own_axes)], init)
    if (shape := result_shape(op)).count(DYNAMIC) > 1:  # more than a tosa.reshape can work out
        return rewriter.emit(tensor.CollapseShape.create(copies, [[i - 1, i] for i in own_axes]))
    wanted = rewriter.emit(tosa.ConstShape.of([-1 if n == DYNAMIC else n for n in shape]))
    return rewriter.emit(tosa.Reshape.create(copies, wanted, op.result.type))


@lowering
def gather_to_generic(op: tosa.Gather, rewriter: Converter) -> Value:
    """gather(values, indices) -> generic ins(indices) {extract values[n, index, c]}"""
    sources = op.values, op.indices, op.values
    sizes = result_sizes(op, lambda axis: folded_dim(rewriter, sources[axis], axis))

    def body(row: Scalar, _: Scalar) -> Scalar:
        inside = row.builder
        indices = loop_index(inside, 0), row.cast(index), loop_index(inside, 2)
        return element_at(inside, op.values, *indices)

    init = empty(rewriter, sizes, element_type(op.values.type))
    return mapped(rewriter, [(op.indices, (0, 1))], init, body)


@lowering
def scatter_to_loops(op: tosa.Scatter, rewriter: Converter) -> Value:
    """scatter(values, indices, x) -> for n, w: values[n, indices[n, w], :] = x[n, w, :]"""
    batch, rows, channels = (folded_dim(rewriter, op.input, axis) for axis in range(3))
    zero, one = rewriter.constant(0), rewriter.constant(1)
    outer = rewriter.insert(scf.For.create(zero, batch, one, [op.values]))
    n, values = outer.body.arguments
    inner = rewriter.at_start(outer.body).insert(scf.For.create(zero, rows, one, [values]))
    w, values = inner.body.arguments
    inside, box = rewriter.at_start(inner.body), ([one, one, channels], [one] * 3)
    target = Scalar(inside, inside.emit(tensor.Extract.create(op.indices, [n, w]))).cast(index)
    row = inside.emit(tensor.ExtractSlice.create(op.input, [n, w, zero], *box))
    updated = inside.emit(tensor.InsertSlice.create(row, values, [n, target.value, zero], *box))
    inner.body.terminator.set_operands([updated])
    outer.body.terminator.set_operands(inner.results)
    return outer.result

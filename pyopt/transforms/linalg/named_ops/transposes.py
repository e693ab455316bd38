"""Transposes one operand up front, so that the op can read it in a better order."""

from collections.abc import Sequence

from pyopt.dialects import linalg, shaped
from pyopt.ir import Value
from pyopt.ir.types import MemRefType
from pyopt.rewrite import Builder, Decline, Rewriter
from pyopt.transforms.linalg.named_ops.windows import steps_of
from pyopt.transforms.tensor.reshaping import scratch_like, transposed

FilterFirst = linalg.Conv2DNhwcFhwc | linalg.Conv2DNhwcFhwcQ
Product = linalg.Matmul | linalg.BatchMatmul


def transpose_filter(op: FilterFirst, rewriter: Rewriter) -> linalg.Convolution:
    """conv_2d_nhwc_fhwc %image, %filter -> conv_2d_nhwc_hwcf %image, (transpose %filter)"""
    image, filter, *zero_points = op.inputs
    inputs = [image, _transposed(rewriter, filter, [1, 2, 3, 0]), *zero_points]
    kind = linalg.Conv2DNhwcHwcfQ if zero_points else linalg.Conv2DNhwcHwcf
    rewriter.replace(op, convolution := kind.create(inputs, op.inits, **steps_of(op)))
    return convolution


def transpose_factor(op: Product, rewriter: Rewriter, position: int) -> Product:
    """matmul %a, %b -> matmul (transpose %a), %b, with a map that reads it by columns"""
    if op.indexing_maps != op.default_maps:
        raise Decline("it has maps of its own")
    if not op.is_on_tensors:
        raise Decline("it does not work on tensors")
    inputs, maps = op.inputs, list(op.indexing_maps)
    *batch, rows, columns = range(len(maps[position].results))
    order = [*batch, columns, rows]
    inputs[position] = _transposed(rewriter, inputs[position], order)
    maps[position] = maps[position].permuted(order)
    rewriter.replace(op, product := op.create(inputs, op.inits, given_maps=maps, cast=op.cast))
    return product


def _transposed(builder: Builder, source: Value, order: Sequence[int]) -> Value:
    sizes = [shaped.unfolded_size_of(builder, source, dim) for dim in order]
    if not isinstance(source.type, MemRefType):
        return transposed(builder, source, sizes, order)
    buffer = scratch_like(builder, source, sizes)
    builder.insert(linalg.Transpose.create(source, buffer, order))
    return buffer

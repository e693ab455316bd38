"""The rewrite itself: one for every layout, since it works from the op's maps and its formula."""

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.dialects import linalg, shaped, tensor
from pyopt.ir import AffineMap, Operation, Value
from pyopt.ir.types import TensorType
from pyopt.rewrite import Builder, Decline, Replacement, Rewriter, pattern
from pyopt.transforms.linalg.img2col.depthwise import has_matvec_form, rewrite_as_matvec
from pyopt.transforms.linalg.img2col.gather import gather_columns
from pyopt.transforms.linalg.img2col.layout import (
    Axis,
    MatrixLayout,
    is_2d_convolution,
    matrix_layout,
)


class Img2Col(NamedTuple):
    gather: Operation  # gives the column tensor
    last: Operation  # gives what the convolution gave


@pattern
def convolution_to_img2col(
    op: linalg.Convolution, rewriter: Rewriter, index_in_body: bool = False, only_2d: bool = True
) -> Replacement:
    """
        O[n, oh, ow, f] += I[n, oh*sh + kh*dh, ow*sw + kw*dw, c] * K[kh, kw, c, f]

    becomes, with m = (oh, ow) and k = (kh, kw, c),

        columns[n, m, k] = I[n, oh*sh + kh*dh, ow*sw + kw*dw, c]
        O[n, m, f] += columns[n, m, k] * K[k, f]
    """
    return rewrite_as_img2col(op, rewriter, index_in_body, only_2d).last


def rewrite_as_img2col(
    op: linalg.Convolution, builder: Builder, index_in_body: bool, only_2d: bool = True
) -> Img2Col:
    """Builds the replacement, and leaves the convolution for the caller to replace."""
    if only_2d and not is_2d_convolution(op):
        raise Decline("it is not a 2-D convolution; --convert-conv-to-img2col takes any rank")
    if not op.is_on_tensors:
        raise Decline("it works on memrefs, and img2col needs tensors")
    (image, filter, *zero_points), [init] = op.inputs, op.inits
    if not all(isinstance(each.type, TensorType) for each in (image, filter)):
        raise Decline("its image or its filter is not a ranked tensor")
    if 0 in filter.ranked_type.shape + init.ranked_type.shape:
        raise Decline("its filter or its output has no elements")
    if not index_in_body and has_matvec_form(op):
        return Img2Col(*rewrite_as_matvec(op, builder))

    layout = matrix_layout(op)
    filter_matrix = _collapse(builder, filter, layout.filter, keep_encoding=True)
    output_matrix = _collapse(builder, init, layout.output)
    output_sizes = shaped.sizes_of(builder, init)
    sizes = dict(zip(op.indexing_maps[-1].selected_dims, output_sizes, strict=True))
    for dim, loop in enumerate(op.indexing_maps[1].selected_dims):
        if loop in layout.patch:
            sizes[loop] = shaped.size_of(builder, filter, dim)
    gather = gather_columns(builder, op, layout, sizes, index_in_body)
    product = _contract(
        builder, op, layout, [gather.result, filter_matrix], zero_points, output_matrix
    )
    if output_matrix is init:
        return Img2Col(gather, product)
    groups = shaped.groups_of(layout.output)
    expand = tensor.ExpandShape.create(product.result, groups, init.type, output_sizes)
    return Img2Col(gather, builder.insert(expand))


def _collapse(
    builder: Builder, value: Value, axes: Sequence[Axis], keep_encoding: bool = False
) -> Value:
    type, groups = value.type, shaped.groups_of(axes)
    assert isinstance(type, TensorType)
    if len(groups) == type.rank:
        return value
    shape = shaped.collapsed_shape(type.shape, groups)
    matrix = TensorType(shape, type.element, type.encoding if keep_encoding else None)
    return builder.emit(tensor.CollapseShape.create(value, groups, matrix))


def _contract(
    builder: Builder,
    op: linalg.Convolution,
    layout: MatrixLayout,
    matrices: list[Value],
    zero_points: list[Value],
    init: Value,
) -> Operation:
    """The product of the columns and the filter, in the convolution's own arithmetic."""
    loops = [*layout.output, layout.patch]
    factors = [layout.columns, layout.filter]
    if layout.filter_comes_first:  # the formula treats both factors alike, so they may swap
        factors, matrices, zero_points = factors[::-1], matrices[::-1], zero_points[::-1]
    operands = [*factors, *[()] * len(zero_points), layout.output]
    maps = [AffineMap.selecting(len(loops), map(loops.index, axes)) for axes in operands]
    iterators = [linalg.PARALLEL] * len(layout.output) + [linalg.REDUCTION]
    product = builder.insert(linalg.Generic.create(matrices + zero_points, [init], maps, iterators))
    body = builder.at_end(product.body)
    total = op.emit_element(body, product.body.arguments)
    assert total.owner
    total.owner.set_operands(reversed(total.owner.operands))  # upstream adds the accumulator last
    body.insert(linalg.Yield([total]))
    return product

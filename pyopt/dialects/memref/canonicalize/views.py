"""Transposes, byte views and reinterpretations."""

from pyopt.dialects.memref import (
    Alloc,
    Cast,
    ExtractStridedMetadata,
    Layout,
    ReinterpretCast,
    SubView,
    Transpose,
    View,
    memref_type,
)
from pyopt.dialects.memref.canonicalize.casts import cast_back, with_constant_sizes
from pyopt.dialects.memref.layout import is_fully_static, strided_like
from pyopt.dialects.memref.metadata import known_metadata
from pyopt.dialects.shaped import cast_to, ranked_source, static_sizes, with_constants
from pyopt.ir import DYNAMIC, Mixed
from pyopt.ir.values import constant_int
from pyopt.rewrite import (
    Decline,
    Folded,
    PatternSet,
    Replacement,
    Revised,
    Rewriter,
    fold,
    producer,
)

patterns = PatternSet()


@fold
def identity_transpose(op: Transpose) -> Folded:
    return op.source if op.permutation.is_identity and op.source.type is op.result.type else None


@fold
def transpose_of_cast(op: Transpose) -> Folded:
    """transpose (cast %m) -> transpose %m, where the result's type still fits."""
    source = ranked_source(op.source)
    if source is None or not op.could_result_from(memref_type(source), op.permutation):
        return None
    return Revised(source=source)


@fold
def transpose_of_transpose(op: Transpose) -> Folded:
    """The second permutation picks among the results of the first, so it is the outer map."""
    if not (first := op.source.defined_by(Transpose)):
        return None
    both = op.permutation.compose(first.permutation)
    if not op.could_result_from(memref_type(first.source), both):
        return None
    return Revised(source=first.source, permutation=both)


@fold
def view_of_whole_buffer(op: View) -> Folded:
    is_same = op.source.type is op.result.type and op.result.ranked_type.is_static
    return op.source if is_same and constant_int(op.byte_shift) == 0 else None


@patterns.add
def view_constant_sizes(op: View, rewriter: Rewriter) -> Replacement:
    """view %m[%at][%c4] : to memref<?xf32> -> cast (view %m[%at][] : to memref<4xf32>)"""
    type, sizes = with_constant_sizes(op.result, op.dynamic_sizes)
    return cast_back(rewriter, View([op.source, op.byte_shift, *sizes], [type]), op)


@patterns.add
def view_of_cast_allocation(op: View, rewriter: Rewriter) -> Replacement:
    """view (cast (alloc)) -> view (alloc)"""
    buffer = producer(producer(op.source, Cast).source, Alloc).result
    if not memref_type(buffer).has_identity_layout:
        raise Decline("the allocation has a layout")
    return View([buffer, *op.operands[1:]], op.result_types)


@fold
def reinterpret_underlying_buffer(op: ReinterpretCast) -> Folded:
    """It takes nothing from its source but the buffer, so views in between do not matter."""
    view = op.source.owner
    if isinstance(view, ReinterpretCast | Cast) or (
        isinstance(view, SubView) and view.has_zero_offsets
    ):
        return Revised(source=view.source)
    return None


@fold
def reinterpret_as_it_is(op: ReinterpretCast) -> Folded:
    type = memref_type(op.result)
    is_same = op.source.type is type and is_fully_static(type)
    return op.source if is_same and op.offsets == [0] else None


def _given_metadata(op: ReinterpretCast) -> list[Mixed]:
    return known_metadata(memref_type(op.result), [*op.offsets, *op.sizes, *op.strides])


@patterns.add
def reinterpret_extracted_buffer(op: ReinterpretCast, rewriter: Rewriter) -> Replacement | None:
    """reinterpret_cast (the base buffer of %m) -> reinterpret_cast %m

    With the offset, sizes and strides of %m, that is %m itself.
    """
    extract = producer(op.source, ExtractStridedMetadata)
    source = extract.source
    if known_metadata(memref_type(source), extract.results[1:]) != _given_metadata(op):
        rewriter.update(op, source=source)
        return None
    return cast_to(rewriter, source, op.result.type)


@patterns.add
def reinterpret_constant_layout(op: ReinterpretCast, rewriter: Rewriter) -> Replacement:
    """reinterpret_cast %m to sizes: [%c4] -> cast (reinterpret_cast %m to sizes: [4])"""
    offsets, sizes = with_constants(op.offsets), with_constants(op.sizes)
    strides = with_constants(op.strides, minimum=DYNAMIC + 1)
    if (offsets, sizes, strides) == (op.offsets, op.sizes, op.strides):
        raise Decline("no operand is a constant that a type can hold")
    layout = Layout(static_sizes(strides), *static_sizes(offsets))
    type = strided_like(memref_type(op.result), static_sizes(sizes), layout)
    new = op.build(source=op.source, offsets=offsets, sizes=sizes, strides=strides, result=type)
    return cast_back(rewriter, new, op)

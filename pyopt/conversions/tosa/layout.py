"""Operators that the tensor dialect can express: reshapes, slices, pads and concatenations."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import prod
from operator import mul

from pyopt.conversions.tosa.emission import dim, empty, expansion, only_element
from pyopt.conversions.tosa.guards import constant_list, lowering, result_shape
from pyopt.dialects import arith, shaped, tensor, tosa
from pyopt.dialects.scalar import Scalar
from pyopt.ir import DYNAMIC, Mixed, Value
from pyopt.ir.permutations import without
from pyopt.ir.types import TensorType, element_type
from pyopt.ir.values import as_mixed
from pyopt.rewrite import Converter, Decline, NoMatch, pattern


@lowering
def reshape_to_collapse_and_expand(op: tosa.Reshape, rewriter: Converter) -> Value:
    """reshape(x) -> expand_shape(collapse_shape(x))"""
    constant_list(op.shape, "shape")
    input, new = rewriter.value(op.input), op.infer_shape() or ()
    type = input.ranked_type
    if not new or not type.shape:
        input = shaped.cast_to(rewriter, input, type.with_shape((1,) * type.rank))
        collapsing, expanding = [], []
    elif not type.is_static:
        new = new if DYNAMIC in new else (DYNAMIC, *new[1:])  # a `?` cannot expand into none
        collapsing, expanding = [list(range(type.rank))], [list(range(len(new)))]
    else:
        common = _common_factors(type.shape, new)
        collapsing, expanding = _groups(type.shape, common), _groups(new, common)
    collapsed = rewriter.emit_folded(tensor.CollapseShape.create(input, collapsing))
    return rewriter.emit_folded(expansion(rewriter, collapsed, expanding, new))


def _common_factors(first: Sequence[int], second: Sequence[int]) -> list[int]:
    """The shape with the most axes into which both can be collapsed."""
    counts = Counter(accumulate(first, mul)) & Counter(accumulate(second, mul))
    return [after // before for before, after in pairwise([1, *sorted(counts.elements())])]


def _groups(shape: Sequence[int], factors: Sequence[int]) -> list[list[int]]:
    """An axis of size 1 stays with the one before it, unless the next factor needs it."""
    groups: list[list[int]] = [[]]
    for axis, size in enumerate(shape):
        factor, *later = factors[len(groups) - 1 :]
        is_full = groups[-1] and prod(shape[each] for each in groups[-1]) == factor
        if is_full and later and (size != 1 or later[0] == 1):
            groups.append([])
        groups[-1].append(axis)
    return groups


@lowering
def slice_to_extract_slice(op: tosa.Slice, rewriter: Converter) -> Value:
    """tosa.slice -> tensor.extract_slice"""
    starts, given = constant_list(op.start, "start"), constant_list(op.size, "size")
    shape, strides = op.input.ranked_type.shape, [1] * len(starts)
    for whole, start, size in zip(shape, starts, given, strict=True):
        if start < 0 or size < -1 or (whole != DYNAMIC and start + max(size, 0) > whole):
            raise Decline("it reaches outside its input")
    sizes: list[Mixed] = [
        (Scalar(rewriter, dim(rewriter, op.input, axis)) - start).value if size == -1 else size
        for axis, (start, size) in enumerate(zip(starts, given, strict=True))
    ]
    return rewriter.emit(tensor.ExtractSlice.create(op.input, starts, sizes, strides))


@lowering
def pad_to_tensor(op: tosa.Pad, rewriter: Converter) -> Value:
    """tosa.pad -> tensor.pad"""
    if min(numbers := constant_list(op.padding, "padding")) < 0:
        raise Decline("one of its widths is not known")
    filler = only_element(rewriter, op.pad_const).value
    widths = [rewriter.constant(each) for each in numbers]
    type = TensorType(result_shape(op), filler.type)
    return rewriter.emit(tensor.Pad.create(op.input, widths[::2], widths[1::2], filler, type))


@lowering
def concat_to_concat(op: tosa.Concat, rewriter: Converter) -> Value:
    """tosa.concat -> tensor.concat, which unlike insertions faults where sizes disagree"""
    shapes = (without(each.ranked_type.shape, [op.axis]) for each in op.inputs)
    if not any(DYNAMIC in shape for shape in shapes):
        raise NoMatch("the sizes are known to agree")
    return rewriter.emit(tensor.Concat.create(op.axis, rewriter.values(op.inputs)))


@lowering
def concat_to_insertions(op: tosa.Concat, rewriter: Converter) -> Value:
    """concat(x, y) -> insert_slice y into (insert_slice x into empty)"""
    axis, sizes = rewriter.constant(op.axis), shaped.sizes_of(rewriter, op.inputs[0])
    starts: list[Mixed] = [0]
    for input in op.inputs[1:]:
        starts.append(sizes[op.axis])
        length = rewriter.emit_folded(tensor.Dim.create(input, axis))
        end = arith.AddI.create(rewriter.as_value(starts[-1]), length)
        sizes[op.axis] = as_mixed(rewriter.emit_folded(end))
    sizes = shaped.sizes_for(rewriter, sizes, result_shape(op))
    result = empty(rewriter, sizes, element_type(op.result.type))
    for input, start in zip(op.inputs, starts, strict=True):
        offsets = [start if i == op.axis else 0 for i in range(len(sizes))]
        box = offsets, shaped.sizes_of(rewriter, input), [1] * len(sizes)
        result = rewriter.emit_folded(tensor.InsertSlice.create(input, result, *box))
    return result


@pattern
def const_to_arith(op: tosa.Const, rewriter: Converter) -> Value:
    """tosa.const -> arith.constant"""
    if op.values.type is not op.result.type:
        raise Decline("arith has no constants of a quantized type")
    return rewriter.emit(arith.Constant.create(op.values))

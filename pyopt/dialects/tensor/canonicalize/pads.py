"""Padding that adds nothing vanishes, chains of it merge, and its types become static."""

from collections.abc import Sequence

from pyopt.dialects.shaped import Box, cast_to, total_size, with_constants
from pyopt.dialects.shaped.guards import forgetful_cast, require_in_bounds
from pyopt.dialects.tensor import Cast, ExtractSlice, Pad
from pyopt.ir import DYNAMIC, Mixed, Type, Value
from pyopt.ir.types import TensorType, compatible_shapes
from pyopt.ir.values import constant_int
from pyopt.rewrite import Decline, Folded, PatternSet, Replacement, Rewriter, fold, producer

patterns = PatternSet()


@fold
def pad_to_same_shape(op: Pad) -> Folded:
    type = op.result.ranked_type
    if op.nofold or op.source.type is not type or not type.is_static or _crops(op):
        return None
    return op.source


@patterns.add
def pad_by_nothing(op: Pad, rewriter: Rewriter) -> Replacement:
    """pad %x low[0] high[0] -> cast(%x)"""
    _require_foldable(op)
    if _nonzero(op.low + op.high):
        raise Decline("an amount may not be zero")
    if not Cast.can_convert(op.source.type, op.result.type):
        raise Decline("the result's type contradicts the source's")
    return Cast.create(op.source, op.result.type)


@patterns.add
def pad_before_cast(op: Pad, rewriter: Rewriter) -> Replacement | None:
    """pad(cast(%x : 4 to ?)) : ? -> cast(pad(%x) : 6)"""
    source = forgetful_cast(op.source).source
    type = _refined_type(op, source, op.low, op.high)
    if type is op.result.type:
        rewriter.update(op, source=source)
        return None
    return Cast.create(rewriter.emit(_repad(op, source, op.low, op.high, type)), op.result.type)


@patterns.add
def cast_into_pad(op: Pad, rewriter: Rewriter) -> None:
    """cast(pad(%x) : ? to 6) -> pad(%x) : 6"""
    cast = op.result.users[0] if op.result.has_one_use else None
    if not isinstance(cast, Cast) or not cast.only_refines:
        raise Decline("the result has a use other than one cast that adds sizes")
    if cast.block is not op.block:
        raise Decline("the cast might not run whenever the pad does")
    padded = rewriter.emit(_repad(op, op.source, op.low, op.high, cast.result.type))
    rewriter.replace(cast, padded)
    rewriter.erase(op)


@patterns.add
def merge_orthogonal_pads(op: Pad, rewriter: Rewriter) -> Replacement:
    """pad(slice(pad(slice(%x)))) -> pad(slice(%x)), where each pair acts on other dimensions"""
    second = producer(op.source, ExtractSlice)
    earlier = producer(second.source, Pad)
    first = producer(earlier.source, ExtractSlice)
    _require_foldable(earlier)
    if first.dropped_dims or second.dropped_dims:
        raise Decline("a slice lowers the rank")
    if not first.has_unit_strides or not second.has_unit_strides:
        raise Decline("a slice has a stride")
    if _nonzero(earlier.low + op.low):
        raise Decline("there is padding at a low end")
    late, early = op.uniform_padding, earlier.uniform_padding
    if not late or not early or late.constant is None or late.constant is not early.constant:
        raise Decline("the padding values are not the same constant")
    early_dims, late_dims = _nonzero(earlier.high), _nonzero(op.high)
    if early_dims & late_dims:
        raise Decline("a dimension is padded twice")
    offsets, sizes, high = second.offsets, second.sizes, op.high
    early_touched = early_dims | _nonzero(first.offsets)
    late_touched = late_dims | _nonzero(offsets)
    if early_touched & late_touched:
        raise Decline("both pairs pad or offset the same dimension")
    for dim in early_dims:
        if constant_int(sizes[dim]) != earlier.result.ranked_type.shape[dim]:
            raise Decline("the second slice may cut off some of the first padding")
        sizes[dim], high[dim] = first.sizes[dim], earlier.high[dim]
    offsets = [
        each if dim in late_touched else first.offsets[dim] for dim, each in enumerate(offsets)
    ]
    box = Box(offsets, sizes, second.strides)
    require_in_bounds(first.source, box)
    source = rewriter.emit(ExtractSlice.create(first.source, *box))
    return _repad_as_before(op, source, op.low, high, rewriter)


@patterns.add
def constant_amounts_into_type(op: Pad, rewriter: Rewriter) -> Replacement:
    """pad %x : 4 low[%c1] high[1] : ? -> cast(pad %x low[1] high[1] : 6)"""
    low, high = with_constants(op.low, DYNAMIC + 1), with_constants(op.high, DYNAMIC + 1)
    type = _refined_type(op, op.source, low, high)
    if type.shape == op.result.ranked_type.shape:
        raise Decline("the constants give no further size")
    return Cast.create(rewriter.emit(_repad(op, op.source, low, high, type)), op.result.type)


@patterns.add
def merge_pads(op: Pad, rewriter: Rewriter) -> Replacement:
    """pad (pad %x low[1] high[2]) low[3] high[4] -> pad %x low[4] high[6]"""
    earlier = producer(op.source, Pad)
    _require_foldable(op, earlier)
    if op.uniform_padding is None or op.uniform_padding is not earlier.uniform_padding:
        raise Decline("the padding values are not the same")
    if _crops(earlier):
        raise Decline("the first op cuts elements off")
    high = [total_size(rewriter, pair) for pair in zip(op.high, earlier.high, strict=True)]
    low = [total_size(rewriter, pair) for pair in zip(op.low, earlier.low, strict=True)]
    return _repad_as_before(op, earlier.source, low, high, rewriter)


def _require_foldable(*ops: Pad) -> None:
    if any(op.nofold for op in ops):
        raise Decline("the padding is marked nofold")


def _nonzero(items: Sequence[Mixed]) -> set[int]:
    """The positions of the items that are not known to be 0."""
    return {position for position, item in enumerate(items) if constant_int(item) != 0}


def _crops(op: Pad) -> bool:
    return any((constant_int(amount) or 0) < 0 for amount in op.low + op.high)


def _refined_type(
    op: Pad, source: Value, low: Sequence[Mixed], high: Sequence[Mixed]
) -> TensorType:
    """The op's type, with the sizes that follow from these operands. Declines if they clash."""
    inferred = Pad.inferred_type(source, low, high)
    has_negative_size = any(DYNAMIC < size < 0 for size in inferred.shape)
    if has_negative_size or not compatible_shapes(inferred, op.result.type):
        raise Decline("the amounts contradict the types")
    return inferred.with_shape(map(max, inferred.shape, op.result.ranked_type.shape))


def _repad(op: Pad, source: Value, low: Sequence[Mixed], high: Sequence[Mixed], type: Type) -> Pad:
    """A pad that takes over the op's region and attributes."""
    region = op.region.take_blocks()
    return op.with_fields(source=source, low=low, high=high, region=region, result=type)


def _repad_as_before(
    op: Pad, source: Value, low: Sequence[Mixed], high: Sequence[Mixed], rewriter: Rewriter
) -> Value:
    """As `_repad`, under the op's type. That takes a cast if a size has become known."""
    result, inferred = op.result.ranked_type, Pad.inferred_type(source, low, high)
    type = result.with_shape(map(max, inferred.shape, result.shape))
    return cast_to(rewriter, rewriter.emit(_repad(op, source, low, high, type)), result)

"""A pad and a reshape trade places when they touch different dimensions."""

from collections.abc import Sequence

from pyopt.dialects import shaped, tensor
from pyopt.dialects.shaped import with_constants
from pyopt.ir import DYNAMIC, Mixed, Value
from pyopt.ir.dominance import Dominance
from pyopt.ir.types import RankedType
from pyopt.rewrite import Builder, Decline, Replacement, Rewriter, fed_by, pattern, producer
from pyopt.transforms.linalg.fusion.control import Control
from pyopt.transforms.tensor.reshaping import require_consistent


@pattern
def pad_before_collapse(pad: tensor.Pad, rewriter: Rewriter, control: Control) -> Replacement:
    """pad (collapse_shape %a) -> collapse_shape (pad %a)"""
    collapse = producer(pad.source, tensor.CollapseShape)
    control(collapse, pad)
    low, high = _on_fine_shape(pad, collapse.groups)
    shape = _with_single_dims(
        collapse.source.ranked_type.shape, collapse.groups, pad.result.ranked_type.shape
    )
    type = pad.result.ranked_type.with_shape(shaped.static_sizes(shape))
    padded = _pad_like(pad, collapse.source, low, high, type, rewriter)
    return tensor.CollapseShape.create(padded, collapse.groups, pad.result.type)


@fed_by(tensor.Pad)
@pattern
def expand_before_pad(
    expand: tensor.ExpandShape, rewriter: Rewriter, control: Control
) -> Replacement:
    """expand_shape (pad %a) -> pad (expand_shape %a)"""
    pad = producer(expand.source, tensor.Pad)
    control(pad, expand)
    low, high = _on_fine_shape(pad, expand.groups)
    source, groups = pad.source, expand.groups
    early = rewriter.after_value(source)
    split = [expand.output_shape[dim] for group in groups if len(group) > 1 for dim in group]
    assert early.anchor
    # Dynamic sizes need to be right only when the reshape runs.
    dynamic, dominance = shaped.dynamic_sizes(split), Dominance()
    are_known = all(dominance.is_available(size, early.anchor) for size in dynamic)
    if dynamic and not (are_known and source.block is expand.block):
        early = rewriter
    sizes = _with_single_dims(expand.output_shape, groups, shaped.sizes_of(early, source))
    type = expand.result.ranked_type.with_shape(shaped.static_sizes(sizes))
    expanded = early.emit(tensor.ExpandShape.create(source, groups, type, sizes))
    return _pad_like(pad, expanded, low, high, expand.result.ranked_type, rewriter)


@pattern
def pad_before_expand(pad: tensor.Pad, rewriter: Rewriter, control: Control) -> Replacement:
    """pad (expand_shape %a) -> expand_shape (pad %a)"""
    expand = producer(pad.source, tensor.ExpandShape)
    control(expand, pad)
    low, high = _on_coarse_shape(pad, expand.groups)
    result, sizes = pad.result.ranked_type, list(expand.output_shape)
    for [dim] in (group for group in expand.groups if len(group) == 1):
        size = shaped.total_size(rewriter, [pad.low[dim], pad.high[dim], sizes[dim]])
        sizes[dim] = rewriter.as_value(size) if result.shape[dim] == DYNAMIC else result.shape[dim]
    type = result.with_shape(shaped.collapsed_shape(result.shape, expand.groups))
    padded = _pad_like(pad, expand.source, low, high, type, rewriter)
    return tensor.ExpandShape.create(padded, expand.groups, result, sizes)


@pattern
def collapse_before_pad(
    collapse: tensor.CollapseShape, rewriter: Rewriter, control: Control
) -> Replacement:
    """collapse_shape (pad %a) -> pad (collapse_shape %a)"""
    pad = producer(collapse.source, tensor.Pad)
    control(pad, collapse)
    low, high = _on_coarse_shape(pad, collapse.groups)
    collapsed = rewriter.emit(tensor.CollapseShape.create(pad.source, collapse.groups))
    return _pad_like(pad, collapsed, low, high, collapse.result.ranked_type, rewriter)


def _on_fine_shape(pad: tensor.Pad, groups: shaped.Groups) -> list[list[Mixed]]:
    """The low and the high padding, once each of the pad's dimensions is split into its group."""
    _check(pad, [dim for dim, group in enumerate(groups) if len(group) > 1], groups)
    return [
        [side[dim] for dim, group in enumerate(groups) for _ in group]
        for side in (pad.low, pad.high)
    ]


def _on_coarse_shape(pad: tensor.Pad, groups: shaped.Groups) -> list[list[Mixed]]:
    """The low and the high padding, once each group of the pad's dimensions is merged."""
    _check(pad, [dim for group in groups if len(group) > 1 for dim in group], groups)
    return [[side[group[0]] for group in groups] for side in (pad.low, pad.high)]


def _check(pad: tensor.Pad, reshaped: Sequence[int], groups: shaped.Groups) -> None:
    if pad.uniform_padding is None:
        raise Decline("the padding is not one value")
    if not groups or any(pad.low[dim] != 0 or pad.high[dim] != 0 for dim in reshaped):
        raise Decline("the reshape changes a padded dimension")
    before, after = pad.source.ranked_type.shape, pad.result.ranked_type.shape
    if any(before[dim] != after[dim] for dim in reshaped):
        raise Decline("the pad makes a reshaped size static")
    require_consistent(pad)


def _with_single_dims(
    fine: Sequence[Mixed], groups: shaped.Groups, coarse: Sequence[Mixed]
) -> list[Mixed]:
    """The fine sizes, but the coarse ones for dimensions that the reshape leaves alone."""
    pairs = zip(groups, coarse, strict=True)
    return [size if len(group) == 1 else fine[dim] for group, size in pairs for dim in group]


def _pad_like(
    pad: tensor.Pad,
    source: Value,
    low: list[Mixed],
    high: list[Mixed],
    type: RankedType,
    builder: Builder,
) -> Value:
    padding = pad.padding_outside(builder)
    low, high = with_constants(low), with_constants(high)
    known = tensor.Pad.inferred_type(source, low, high).shape
    refined = type.with_shape(map(max, known, type.shape))
    padded = tensor.Pad.create(source, low, high, padding, refined, nofold=pad.nofold)
    return shaped.cast_to(builder, builder.emit(padded), type)

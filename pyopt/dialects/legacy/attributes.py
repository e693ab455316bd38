"""Attributes that the generic form once wrote under another name, or as another kind."""

from itertools import pairwise

from pyopt.dialects import cf, linalg
from pyopt.dialects.linalg.generic import ITERATOR_TYPE
from pyopt.dialects.linalg.named import MEMOIZED_MAPS
from pyopt.ir import DYNAMIC, Attribute, Operation
from pyopt.ir.attribute_kinds import I64, STRING, array_of
from pyopt.ir.attributes import ArrayAttr, DenseArrayAttr
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.fields import SEGMENT_SIZES
from pyopt.ir.types import i32

INTEGERS, _STRINGS = array_of(I64, ""), array_of(STRING, "")
_OLD_NAMES = {SEGMENT_SIZES: "operand_segment_sizes", "function_type": "type"}
_SEGMENT_LISTS = (SEGMENT_SIZES, "case_operand_segments")
_SIZE_LISTS = ("static_sizes", "static_low", "static_high")  # where -1 stood for `?`
_POSITION_LISTS = ("static_offsets", "static_strides")


def upgrade_attributes(op: Operation) -> bool:
    """Says whether any was old."""
    before = op.properties.copy()
    for key, old in _OLD_NAMES.items():
        if key in op.schema.property_names and old in op.attributes and _is_unset(op, key):
            op.properties[key] = op.attributes.pop(old)
    if isinstance(op, cf.Switch):
        _offsets_to_segments(op)
    for key, value in op.properties.items():
        op.properties[key] = _upgraded(op, key, value)
    is_pair = isinstance(op, linalg.Fill | linalg.Copy) and len(op.operands) == 2
    if is_pair and _is_unset(op, SEGMENT_SIZES):
        op.properties[SEGMENT_SIZES] = DenseArrayAttr((1, 1), i32)
    escape = op.attributes.pop("bufferization.escape", None)  # no pass reads it any longer
    if op.properties == before:
        return escape is not None
    op.attributes.pop(MEMOIZED_MAPS, None)
    return True


def _is_unset(op: Operation, key: str) -> bool:
    return op.properties.get(key) is op.schema.defaults.get(key)


def _upgraded(op: Operation, key: str, value: Attribute) -> Attribute:
    if key in _SEGMENT_LISTS and (sizes := _small_vector(value)) is not None:
        return DenseArrayAttr(_for_todays_groups(op, sizes) if key == SEGMENT_SIZES else sizes, i32)
    if key in _SIZE_LISTS + _POSITION_LISTS and INTEGERS.accepts(value):
        unknown = -1 if key in _SIZE_LISTS else DYNAMIC
        return DenseArrayAttr(tuple(DYNAMIC if n == unknown else n for n in INTEGERS.unwrap(value)))
    if key == "iterator_types" and _STRINGS.accepts(value):
        words = _STRINGS.unwrap(value)
        if set(words) <= set(ITERATOR_TYPE.cases):
            return ArrayAttr(tuple(map(ITERATOR_TYPE, words)))
    return value


def _for_todays_groups(op: Operation, sizes: tuple[int, ...]) -> tuple[int, ...]:
    """Optional operands have come and gone at the ends of some ops."""
    count = len(op.schema.operands)
    return sizes if any(sizes[count:]) else (*sizes, *[0] * count)[:count]


def _small_vector(value: Attribute | None) -> tuple[int, ...] | None:
    """The numbers of a `dense<...> : vector<Nxi32>`, unless a splat could make too many."""
    if not isinstance(value, DenseElementsAttr) or value.type.element is not i32:
        return None
    return value.listed() if value.is_listable else None


def _offsets_to_segments(switch: cf.Switch) -> None:
    """A switch said where the operands of each case start, not how many there are."""
    starts = _small_vector(switch.attributes.get("case_operand_offsets"))
    groups = _small_vector(switch.properties.get(SEGMENT_SIZES))
    if starts is not None and groups:
        del switch.attributes["case_operand_offsets"]
        counts = tuple(end - start for start, end in pairwise([*starts, groups[-1]]))
        switch.properties["case_operand_segments"] = DenseArrayAttr(counts, i32)

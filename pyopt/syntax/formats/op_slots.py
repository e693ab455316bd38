"""What the names in an op's format refer to, and the notation that each sort of field has."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from pyopt.ir import Attribute, Block, Operation, Region, Type
from pyopt.ir.enums import Enumeration
from pyopt.ir.fields import (
    Field,
    Flag,
    Group,
    MixedOperands,
    OperandGroup,
    PropertyField,
    RegionGroup,
    ResultGroup,
)
from pyopt.ir.traits import ensure_terminator
from pyopt.syntax.formats import notations
from pyopt.syntax.formats.elements import FormatError, Slot
from pyopt.syntax.formats.notations import Checked, Listed, Notation, Plain

if TYPE_CHECKING:
    from pyopt.syntax.printer import Printer
    from pyopt.syntax.reader import Reader

ATTRIBUTES = "attr-dict"
_TYPES = Listed(Plain("type"))


@cache
def type_key(name: str) -> str:
    return f"type({name})"


def value_slot(field: Field, definition: Any) -> Slot:
    if isinstance(field, PropertyField):
        return property_slot(field)
    get = attrgetter(field.name)
    if isinstance(field, MixedOperands):
        return Slot(field.name, get, notations.Bracketed("mixed_list"), get, is_required=True)
    if not isinstance(field, Group) or isinstance(field, ResultGroup):
        raise FormatError(f"only the type of '{field.name}' can be written")
    if isinstance(field, RegionGroup):
        item: Notation = _Body(field, definition)
        if field.arity == "one":
            return Slot(field.name, get, item, lambda op: get(op).blocks, is_required=True)
    else:
        item = Plain("VALUE" if isinstance(field, OperandGroup) else "successor")
    if field.arity == "many":
        return Slot(field.name, get, Listed(item), get, is_list=True)
    if field.arity == "one" and field.fixed and isinstance(field, OperandGroup):
        position = field.fixed.start  # which saves asking the field for each op
        return Slot(field.name, lambda op: op.operands[position], item)
    return Slot(field.name, get, item, get if field.arity == "optional" else None)


def all_operands_slot() -> Slot:
    get = attrgetter("operands")
    return Slot("operands", get, Listed(Plain("VALUE")), get, is_list=True)


def type_slot(field: Field) -> Slot:
    if not isinstance(field, OperandGroup | ResultGroup):
        raise FormatError(f"'{field.name}' is neither an operand nor a result")
    if field.arity == "many":
        return types_slot(field)
    key, get = type_key(field.name), attrgetter(field.name)
    kind = field.constraint.kind
    notation = Plain("type") if kind is Type else Checked("type", kind)
    if field.arity == "one" and field.fixed and isinstance(field, ResultGroup):
        position = field.fixed.start
        return Slot(key, lambda op: op.results[position].type, notation)
    if field.arity == "one":
        return Slot(key, attrgetter(f"{field.name}.type"), notation)
    return Slot(key, lambda op: (value := get(op)) and value.type, notation, get)


def types_slot(field: Field | str) -> Slot:
    """The types as a list, however many there can be. A string is `operands` or `results`."""
    if isinstance(field, str):
        get: Callable[[Any], Sequence[Type]] = attrgetter(f"{field[:-1]}_types")
        return Slot(type_key(field), get, _TYPES, get, is_list=True)
    if not isinstance(field, OperandGroup | ResultGroup):
        raise FormatError(f"'{field.name}' is neither an operand nor a result")
    every = attrgetter("operands" if isinstance(field, OperandGroup) else "results")

    def types(op: Operation) -> Sequence[Type]:
        return [value.type for value in every(op)[field.fixed or field.span(op)]]

    return Slot(type_key(field.name), types, _TYPES, types, is_list=True)


def property_slot(field: PropertyField[Any], style: str = "") -> Slot:
    """`style` is the directive around the field, if any."""
    key, hint, get = field.key, field.kind.notation, attrgetter(field.name)
    implied = field.implied

    def is_present(op: Operation) -> bool:
        return op.properties.get(key, implied) is not implied

    notation: Notation | None
    if isinstance(field, Flag):
        notation = None
    elif style == "symbol":
        notation = notations.Symbol()
    elif style == "qualified" or hint == "attribute":
        return _raw_slot(field, Checked("attribute", Attribute, field.kind.can_store), is_present)
    elif isinstance(hint, Enumeration) and style != "keyword":
        return _raw_slot(field, notations.Cases(hint), is_present)
    elif isinstance(hint, str):
        notation = notations.BY_NAME[hint]
    else:
        notation = notations.Case(key, hint.cases if isinstance(hint, Enumeration) else hint)
    return Slot(field.name, get, notation, is_present, is_required=field.required)


def _raw_slot(field: PropertyField[Any], notation: Notation, is_present: Any) -> Slot:
    """For a notation that writes the attribute itself, not the Python value that it holds."""
    key = field.key
    slot = Slot(field.name, attrgetter(field.name), notation, is_present, False, field.required)
    return slot._replace(get_written=lambda op: op.properties.get(key))


def attributes_slot(rule: str, unwritten: Collection[PropertyField[Any]]) -> Slot:
    """The discardable attributes, and the properties that the format has no other place for."""

    def entries(op: Operation) -> dict[str, Attribute]:
        shown = op.attributes
        for field in unwritten:
            if (value := op.properties.get(field.key)) not in (None, field.implied):
                shown = {**shown, field.key: value}
        return shown

    get = entries if unwritten else attrgetter("attributes")
    return Slot(ATTRIBUTES, get, notations.Dictionary(rule), get)


class _Body(Notation):
    rule = "region"

    def __init__(self, field: RegionGroup, definition: Any) -> None:
        self.terminator: type[Operation] | None = definition.implicit_terminator
        self.needs_block = field.blocks != "any" and not definition.needs_terminators

    def read(self, reader: Reader, region: Region) -> Region:
        if self.terminator:
            return ensure_terminator(region, self.terminator(location=reader.op_location))
        return Region(Block()) if self.needs_block and not region.blocks else region

    def write(self, p: Printer, region: Region) -> str:
        last = region.entry.last if self.terminator and region.blocks else None
        return p.region(region, terminators=not last or bool(last.operands or last.attributes))

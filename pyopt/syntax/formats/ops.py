"""An op's format: from what its text gives to the op, with the types that the text leaves out."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from pyopt.ir import DYNAMIC, Attribute, Block, Operation, Region, Type, Value
from pyopt.ir.attributes import DenseArrayAttr
from pyopt.ir.fields import SEGMENT_SIZES, Group, MixedOperands, OperandGroup, PropertyField
from pyopt.ir.schema import Schema
from pyopt.ir.types import i32
from pyopt.syntax.formats import op_slots
from pyopt.syntax.formats.elements import FormatError, Found, Slot, Variable
from pyopt.syntax.formats.inference import Inference
from pyopt.syntax.formats.language import Format
from pyopt.syntax.formats.notations import Signature
from pyopt.syntax.formats.op_slots import ATTRIBUTES, type_key
from pyopt.syntax.tokens import ValueRef

if TYPE_CHECKING:
    from pyopt.syntax.reader import Reader

_LISTS = (list, tuple)
_OPERAND_TYPES, _RESULT_TYPES = type_key("operands"), type_key("results")


class OpFormat(Format):
    extends = "form"

    def __init__(self, definition: Any, terminal: str = "") -> None:
        self.schema: Schema = definition.schema
        super().__init__(definition, terminal)
        variables = [leaf for leaf in self.elements.leaves() if isinstance(leaf, Variable)]
        self._written = {slot.key for variable in variables for slot in variable.slots}
        operands = () if "operands" in self._written else self.schema.operands
        parts = [part.name for part in (*operands, *self.schema.regions, *self.schema.successors)]
        for name in [*parts, ATTRIBUTES]:
            if name not in self._written:
                raise FormatError(f"the syntax of '{definition.name}' leaves out {name}")
        self._properties = [f for f in self.schema.properties if f.name in self._written]
        self._inference = Inference(definition, self._written)
        self._result_keys = [type_key(group.name) for group in self.schema.results]
        self._operand_keys = [type_key(group.name) for group in self.schema.operands]

    def variable(self, name: str, arguments: Sequence[str]) -> Variable:
        if name == "functional-type" and len(arguments) == 2:
            lists = (each if each[0] != "$" else self._field(each) for each in arguments)
            return Variable(Signature(), *map(op_slots.types_slot, lists))
        slot = self._slot(name, arguments)
        return Variable(slot.notation, slot)

    def _slot(self, name: str, arguments: Sequence[str]) -> Slot:
        match name, *arguments:
            case ["operands"]:
                return op_slots.all_operands_slot()
            case ["attr-dict" | "attr-dict-with-keyword"]:
                written = re.findall(r"\$(\w+)", self.definition.syntax)
                fields = [f for key, f in self.schema.fields.items() if key not in written]
                rule = "attributes" if name == ATTRIBUTES else "keyword_attributes"
                return op_slots.attributes_slot(
                    rule, [field for field in fields if isinstance(field, PropertyField)]
                )
            case [_]:
                return op_slots.value_slot(self._field(name), self.definition)
            case ["type", "operands" | "results" as which]:
                return op_slots.types_slot(which)
            case ["type", argument]:
                return op_slots.type_slot(self._field(argument))
            case ["keyword" | "symbol" | "qualified", argument]:
                if isinstance(field := self._field(argument), PropertyField):
                    return op_slots.property_slot(field, name)
        raise FormatError(f"{name}({', '.join(arguments)}) means nothing")

    def _field(self, name: str) -> Any:
        if name[0] != "$" or name[1:] not in self.schema.fields:
            raise FormatError(f"'{name}' is not one of its fields")
        return self.schema.fields[name[1:]]

    def read(self, reader: Reader, children: Sequence[Any]) -> Operation:
        found: Found = {}
        self.elements.read(reader, children, found)
        attributes = dict(found.get(ATTRIBUTES) or ())
        for field in self._properties:
            if found.get(field.name) is not None:
                field.store(attributes, found[field.name])
        self._inference.complete(reader, found, attributes)
        operands = self._operands(reader, found, attributes)
        schema = self.schema
        results = found.get(_RESULT_TYPES)
        if results is None:
            results = []
            for key in self._result_keys:
                results += _listed(found, key)
        regions: list[Region] = []
        successors: list[Block] = []
        for region in schema.regions:
            regions += _regions(found, region)
        for successor in schema.successors:
            successors += _listed(found, successor.name)
        op: Operation = self.definition(operands, results, attributes, regions, successors)
        return op

    def _operands(
        self, reader: Reader, found: Found, attributes: dict[str, Attribute]
    ) -> list[Value]:
        groups = self.schema.operands
        if "operands" in self._written:
            refs = _listed(found, "operands")
            if _OPERAND_TYPES in self._written:
                return reader.values(refs, _listed(found, _OPERAND_TYPES))
            lists = self._divide(reader, refs)
        else:
            lists = [_refs(group, found, attributes) for group in groups]
        if self.schema.has_segments:
            attributes[SEGMENT_SIZES] = DenseArrayAttr(tuple(map(len, lists)), i32)
        if _OPERAND_TYPES in self._written:
            refs = [ref for refs in lists for ref in refs]
            return reader.values(refs, _listed(found, _OPERAND_TYPES))
        values: list[Value] = []
        for key, refs in zip(self._operand_keys, lists, strict=True):
            types: Type | Sequence[Type] | None = found.get(key)
            if refs or (types and key in self._written):
                values += reader.values(refs, types)
        return values

    def _divide(self, reader: Reader, refs: Sequence[ValueRef]) -> list[Sequence[ValueRef]]:
        groups = self.schema.operands
        needed = sum(group.arity == "one" for group in groups)
        if len(refs) < needed or (len(refs) > needed and needed == len(groups)):
            raise reader.error(f"expected {needed} operands")
        return [refs[group.fixed or slice(0)] for group in groups]


def _listed(found: Found, key: str) -> Sequence[Any]:
    if (item := found.get(key)) is None:
        return ()
    return item if isinstance(item, _LISTS) else (item,)


def _regions(found: Found, group: Group) -> Sequence[Region]:
    """A single region that the text leaves out is empty."""
    return _listed(found, group.name) or ([Region()] if group.arity == "one" else [])


def _refs(group: OperandGroup, found: Found, attributes: dict[str, Attribute]) -> Sequence[Any]:
    items = _listed(found, group.name)
    if not isinstance(group, MixedOperands):
        return items
    static = [item if isinstance(item, int) else DYNAMIC for item in items]
    attributes[group.static.key] = DenseArrayAttr(tuple(static))
    return [item for item in items if not isinstance(item, int)]

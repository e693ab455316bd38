"""The format of a dialect's type or attribute. Its fields' annotations give their notations."""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, Literal, Union, get_args, get_origin, get_type_hints

from pyopt.ir import Attribute, Type
from pyopt.syntax.formats import notations
from pyopt.syntax.formats.elements import FormatError, Found, Slot, Variable
from pyopt.syntax.formats.language import Format

if TYPE_CHECKING:
    from pyopt.syntax.reader import Reader

_SCALARS = {bool: "boolean", int: "integer", str: "string"}
_REQUIRED = object()


class ParameterFormat(Format):
    extends = "parameters"

    def variable(self, name: str, arguments: Sequence[str]) -> Variable:
        definition, field = self.definition, name[1:]
        if arguments or field not in definition.fields:
            raise FormatError(f"'{name}' is not one of its fields")
        annotation, get = get_type_hints(definition)[field], attrgetter(field)
        default = getattr(definition, field, _REQUIRED)
        if get_origin(annotation) is tuple:
            notation = notations.Listed(_notation(field, get_args(annotation)[0]))
            slot = Slot(field, get, notation, get, is_list=True)
        else:
            slot = Slot(field, get, _notation(field, annotation), is_required=default is not None)
            if default is not _REQUIRED:
                slot = slot._replace(is_present=lambda item: get(item) != default)
        return Variable(slot.notation, slot)

    def read(self, reader: Reader, children: Sequence[Any]) -> Any:
        found: Found = {}
        self.elements.read(reader, children, found)
        for leaf in self.elements.leaves():
            for slot in leaf.slots if isinstance(leaf, Variable) else ():
                if slot.is_list:
                    found[slot.key] = tuple(found.get(slot.key, ()))
        for field in self.definition.fields:
            if field not in found and not hasattr(self.definition, field):
                raise reader.error(f"struct is missing required parameter: {field}")
        return self.definition(**found)


def _notation(field: str, annotation: Any) -> notations.Notation:
    if get_origin(annotation) is Literal:
        return notations.Case(field, get_args(annotation))
    if annotation in _SCALARS:
        return notations.BY_NAME[_SCALARS[annotation]]
    is_union = get_origin(annotation) in (Union, UnionType)
    kinds = [each for each in get_args(annotation) if each is not NoneType] if is_union else []
    if len(kinds) == 1:
        return _notation(field, kinds[0])
    for base, rule in (Type, "type"), (Attribute, "attribute"):
        if all(isinstance(each, type) and issubclass(each, base) for each in kinds or [annotation]):
            return notations.Checked(rule, annotation)
    raise FormatError(f"there is no notation for '{field}', which is {annotation}")

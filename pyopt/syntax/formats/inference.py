"""The types that an op's text leaves out. They follow from the declarations that verify them."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any

from pyopt.ir import Attribute, Operation, Type
from pyopt.ir.fields import MixedOperands, OperandGroup, PropertyField, ResultGroup, Results
from pyopt.ir.schema import Link
from pyopt.syntax.formats.elements import FormatError, Found
from pyopt.syntax.formats.op_slots import type_key

if TYPE_CHECKING:
    from pyopt.syntax.reader import Reader


class Inference:
    """A plan, made once for each op: the links to follow, in order."""

    def __init__(self, definition: type[Operation], written: Collection[str]) -> None:
        self._fields = (schema := definition.schema).fields
        groups: list[OperandGroup | ResultGroup] = []
        groups += () if type_key("operands") in written else schema.operands
        groups += () if type_key("results") in written else schema.results
        unknown = {group.name: group for group in groups if type_key(group.name) not in written}
        self._fixed = {
            type_key(name): only
            for name, group in unknown.items()
            if (only := group.constraint.only)
            and not isinstance(group, Results)  # the text does not say how many there are
        }
        missing = {name for name in unknown if type_key(name) not in self._fixed}
        # What `type(operands)` and `type(results)` give is not yet divided among the fields.
        hidden = {g.name for g in (*schema.operands, *schema.results) if g not in groups}
        self._plan: list[Link] = []
        while missing:
            usable = (link for link in schema.links if (missing | hidden).isdisjoint(link.sources))
            if (link := next((each for each in usable if each.target in missing), None)) is None:
                raise FormatError(
                    f"the syntax of '{definition.name}' leaves out the type of {min(missing)}, "
                    "and no constraint or trait implies it"
                )
            self._plan.append(link)
            missing.remove(link.target)

    def complete(self, reader: Reader, found: Found, attributes: Mapping[str, Attribute]) -> None:
        found |= self._fixed
        for link in self._plan:
            given = [self._source(reader, link, name, found, attributes) for name in link.sources]
            if (derived := link.derive(*given)) is None:
                raise reader.error(f"failed to infer the type of '{link.target}'")
            found[type_key(link.target)] = derived

    def _source(
        self,
        reader: Reader,
        link: Link,
        name: str,
        found: Found,
        attributes: Mapping[str, Attribute],
    ) -> Any:
        field = self._fields[name]
        if isinstance(field, MixedOperands):
            return found.get(name, ())
        if isinstance(field, PropertyField):
            attribute = attributes.get(field.key, field.default)
            if attribute is None and not field.required:
                return None
            if attribute is None or not field.kind.accepts(attribute):
                raise reader.error(f"'{reader.open_ops[-1][0].name}' op {field.complaint}")
            return field.kind.unwrap(attribute)
        assert isinstance(field, OperandGroup | ResultGroup)
        types = found.get(type_key(name), () if field.arity == "many" else None)
        if field.arity != "many" and isinstance(types, list | tuple):  # from `functional-type`
            if len(types) > 1 or (not types and field.arity == "one"):
                raise reader.error(f"expected one type for '{name}', but got {len(types)}")
            types = types[0] if types else None
        if link.is_equality:
            return types
        for type in [types] if isinstance(types, Type) else types or ():
            if not field.constraint.accepts(type):
                wanted = field.constraint.description
                raise reader.error(f"'{name}' must be {wanted}, but got '{type}'")
        return types

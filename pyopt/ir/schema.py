"""What an op's fields add up to: how its parts are laid out and assembled."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from pyopt.ir.attributes import Attribute, DenseArrayAttr
from pyopt.ir.blocks import Block, Region
from pyopt.ir.fields import (
    SEGMENT_SIZES,
    Field,
    Group,
    MixedOperands,
    OperandGroup,
    Property,
    PropertyField,
    RegionGroup,
    ResultGroup,
    SuccessorGroup,
    split_mixed,
)
from pyopt.ir.types import Type, i32
from pyopt.ir.values import Value

if TYPE_CHECKING:
    from pyopt.ir.operation import Operation

G = TypeVar("G", bound=Group)
Parts = tuple[list[Value], list[Type], dict[str, Attribute], list[Region], list[Block]]


class Link(NamedTuple):
    """The type of the field `target` is `derive(*sources)`."""

    target: str
    sources: Sequence[str]
    derive: Callable[..., Any]
    is_equality: bool = False


class TypeRule:
    """A trait whose `links` say which types follow from which. `type_rules` makes them."""

    def __init__(
        self, check: Callable[[Any], None], links: Callable[[Schema], Iterable[Link]]
    ) -> None:
        self.check = check
        self.links = links

    def __call__(self, op: Operation) -> None:
        self.check(op)


class Schema:
    def __init__(self, definition: type[Operation], lineage: Sequence[type]) -> None:
        """Gathers fields from `lineage`, base classes first. An override keeps its place."""
        self.op_name = definition.name
        self._type_rules = [trait for trait in definition.traits if isinstance(trait, TypeRule)]
        members: dict[str, Field] = {}
        for base in reversed(lineage):
            for name, item in vars(base).items():
                if isinstance(item, Field):
                    members[name] = item
                elif name in members:
                    del members[name]
        # Each op gets copies, since a family's field may lie elsewhere in each of its ops.
        self.fields = {name: copy.copy(f) for name, f in members.items()}
        for name, field in self.fields.items():
            setattr(definition, name, field)
        self.operands = self._lay_out(OperandGroup)
        self.results = self._lay_out(ResultGroup)
        self.regions = self._lay_out(RegionGroup)
        self.successors = self._lay_out(SuccessorGroup)
        self.has_segments = any(group.fixed is None for group in self.operands)

        declared = (f.static if isinstance(f, MixedOperands) else f for f in self.fields.values())
        self.properties = [field for field in declared if isinstance(field, PropertyField)]
        self.property_names = {field.key for field in self.properties}
        self.defaults = {f.key: f.default for f in self.properties if f.default is not None}
        if self.has_segments:
            self.property_names.add(SEGMENT_SIZES)
            self.defaults[SEGMENT_SIZES] = DenseArrayAttr((0,) * len(self.operands), i32)

    def _lay_out(self, sort: type[G]) -> list[G]:
        """Groups before a list count from the front, and those after it from the back.

        With several lists that is not enough, and from the first on the segment sizes decide.
        """
        groups = [field for field in self.fields.values() if isinstance(field, sort)]
        lists = [position for position, group in enumerate(groups) if group.arity != "one"]
        for position, group in enumerate(groups):
            group.position = position
            if not lists or position < lists[0]:
                group.fixed = slice(position, position + 1)
            elif len(lists) > 1:
                group.fixed = None
            else:
                from_back = position - len(groups)
                start = position if position == lists[0] else from_back
                group.fixed = slice(start, from_back + 1 or None)
        return groups

    @cached_property
    def links(self) -> list[Link]:
        """Every way in which the type of one field follows from others."""
        return [link for rule in self._type_rules for link in rule.links(self)]

    @cached_property
    def _result_links(self) -> dict[str, list[Link]]:
        names = [group.name for group in self.results]
        return {name: [link for link in self.links if link.target == name] for name in names}

    @cached_property
    def positional(self) -> list[str]:
        """The fields in the order of `create`'s parameters."""
        leading = [
            name
            for name, field in self.fields.items()
            if (isinstance(field, Group) and field not in self.results)
            or (isinstance(field, Property) and field.default is None)
        ]
        return [*leading, *(group.name for group in self.results)]

    def require_fields(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self.fields:
                known = ", ".join(self.fields) or "none"
                raise TypeError(f"'{self.op_name}' has no field '{name}': it has {known}")

    def assemble(self, given: Mapping[str, Attribute] | None, fields: dict[str, Any]) -> Parts:
        """The arguments of `Operation(...)` for these attributes and field values."""
        if not fields.keys() <= self.fields.keys():
            self.require_fields(fields)
        attributes = dict(given) if given else {}
        for field in self.properties:
            if field.name in fields:
                field.store(attributes, fields[field.name])
        operands: list[Value] = []
        sizes = []
        for group in self.operands:
            values = _as_list(group, fields)
            if isinstance(group, MixedOperands):
                static, values = split_mixed(values)
                attributes[group.static.key] = DenseArrayAttr(static)
            operands += values
            sizes.append(len(values))
        if self.has_segments:
            attributes[SEGMENT_SIZES] = DenseArrayAttr(tuple(sizes), i32)
        for result in self.results:
            if fields.get(result.name) is None:
                fields[result.name] = self._infer(result, fields, attributes)
        return (
            operands,
            _flatten(self.results, fields),
            attributes,
            _flatten(self.regions, fields),
            _flatten(self.successors, fields),
        )

    def _infer(
        self, result: ResultGroup, fields: dict[str, Any], attributes: dict[str, Attribute]
    ) -> Any:
        """The result's type, or types, from the first link that gives it or its constraint."""
        for link in self._result_links[result.name]:
            if any(name in self._result_links and not fields.get(name) for name in link.sources):
                continue
            types = link.derive(*[self._source(name, fields, attributes) for name in link.sources])
            # One type for a whole list does not say how long the list is.
            if types is not None and isinstance(types, Type) == (result.arity == "one"):
                return types
        return result.constraint.only if result.arity == "one" else None

    def _source(self, name: str, fields: dict[str, Any], attributes: dict[str, Attribute]) -> Any:
        """What a link is given for a field."""
        match field := self.fields[name]:
            case PropertyField():
                attribute = attributes.get(field.key, field.default)
                return None if attribute is None else field.kind.unwrap(attribute)
            case MixedOperands():
                return fields.get(name, ())
            case OperandGroup():
                types = [value.type for value in _as_list(field, fields)]
                return types if field.arity == "many" else next(iter(types), None)
        return fields[name]

    def disassemble(self, op: Operation, skipped: Iterable[str]) -> dict[str, Any]:
        """The field values that would assemble a copy of the op, properties aside."""
        fields: dict[str, Any] = {}
        for name in self.fields.keys() - skipped:
            match field := self.fields[name]:
                case ResultGroup():
                    fields[name] = _as_field(field, list(op.result_types[field.span(op)]))
                case RegionGroup():
                    regions = [region.clone() for region in op.regions[field.span(op)]]
                    fields[name] = _as_field(field, regions)
                case Group():
                    fields[name] = getattr(op, name)
        return fields


def _as_list(group: Group, fields: dict[str, Any]) -> list[Any]:
    value = fields.get(group.name)
    if value is None:
        if group.arity == "one":
            raise TypeError(f"the field '{group.name}' is missing")
        return []
    if group.arity != "many":
        return [value]
    fields[group.name] = items = list(value)  # an iterator can be read only once
    return items


def _flatten(groups: Sequence[Group], fields: dict[str, Any]) -> list[Any]:
    return [item for group in groups for item in _as_list(group, fields)] if groups else []


def _as_field(group: Group, items: list[Any]) -> Any:
    return items[0] if group.arity == "one" else items

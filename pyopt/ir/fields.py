"""The named parts that an op's definition declares. Each reads, and most write, that part of an op.

Operands, results and regions are laid out in the order in which they are declared.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, TypeVar

from pyopt.ir.attribute_kinds import I64_ARRAY, UNIT_KIND, AttributeKind
from pyopt.ir.attributes import UNIT, Attribute, DenseArrayAttr
from pyopt.ir.blocks import Block, Region
from pyopt.ir.constraints import ANY, INDEX, TypeConstraint
from pyopt.ir.effects import Effect
from pyopt.ir.types import DYNAMIC, Type, i32
from pyopt.ir.values import Mixed, Value

if TYPE_CHECKING:
    from pyopt.ir.operation import Operation

T = TypeVar("T")
Arity = Literal["one", "optional", "many"]

SEGMENT_SIZES = "operandSegmentSizes"
"""The property that divides the operands of an op with several lists of them."""


class Field:
    """`takes` is the type that `build` wants for such a field. `pyopt.mypy_plugin` reads it."""

    name = ""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name


class Group(Field):
    """One or several neighbouring operands, results, regions or successors."""

    arity: ClassVar[Arity] = "one"
    position = 0  # among the op's groups of the same sort
    fixed: slice[int, int | None] | None = slice(0, 1)  # None where the segment sizes say

    def span(self, op: Operation) -> slice[int, int | None]:
        return self.fixed or _segments(op.properties[SEGMENT_SIZES])[self.position]


class ValueGroup(Group):
    """`effect` is what the op does to the memory of each memref here."""

    def __init__(self, constraint: TypeConstraint = ANY, effect: Effect = Effect.NONE) -> None:
        self.constraint = constraint
        self.effect = effect


class OperandGroup(ValueGroup):
    def _assign(self, op: Operation, values: Sequence[Value]) -> None:
        start, stop, _ = self.span(op).indices(len(op.operands))
        if len(values) == stop - start:
            for position, value in enumerate(values, start):
                op.set_operand(position, value)
            return
        op.set_operands([*op.operands[:start], *values, *op.operands[stop:]])
        if self.fixed is None:
            sizes = list(segment_sizes(op))
            sizes[self.position] = len(values)
            op.properties[SEGMENT_SIZES] = DenseArrayAttr(tuple(sizes), i32)


class Operand(OperandGroup):
    takes: Value

    def __get__(self, op: Operation, owner: object = None) -> Value:
        return op.operands[(self.fixed or self.span(op)).start]

    def __set__(self, op: Operation, value: Value) -> None:
        self._assign(op, [value])


class OptionalOperand(OperandGroup):
    takes: Value | None
    arity = "optional"

    def __get__(self, op: Operation, owner: object = None) -> Value | None:
        return next(iter(op.operands[self.span(op)]), None)

    def __set__(self, op: Operation, value: Value | None) -> None:
        self._assign(op, [] if value is None else [value])


class Operands(OperandGroup):
    takes: Iterable[Value]
    arity = "many"

    def __get__(self, op: Operation, owner: object = None) -> list[Value]:
        return op.operands[self.fixed or _segments(op.properties[SEGMENT_SIZES])[self.position]]

    def __set__(self, op: Operation, values: Sequence[Value]) -> None:
        self._assign(op, values)


class MixedOperands(OperandGroup):
    """A list of integers and index values. The integers are stored in the property `static`."""

    takes: Iterable[Mixed]
    arity = "many"

    def __init__(self, static: str, constraint: TypeConstraint = INDEX) -> None:
        super().__init__(constraint)
        self.static = Property(I64_ARRAY, static)

    def __get__(self, op: Operation, owner: object = None) -> list[Mixed]:
        return join_mixed(self.static.__get__(op), op.operands[self.span(op)])

    def __set__(self, op: Operation, items: Sequence[Mixed]) -> None:
        static, values = split_mixed(items)
        self.static.__set__(op, static)
        self._assign(op, values)


class ResultGroup(ValueGroup):
    pass


class Result(ResultGroup):
    takes: Type

    def __get__(self, op: Operation, owner: object = None) -> Value:
        return op.results[(self.fixed or self.span(op)).start]


class Results(ResultGroup):
    takes: Iterable[Type]
    arity = "many"

    def __get__(self, op: Operation, owner: object = None) -> tuple[Value, ...]:
        return op.results[self.span(op)]


class RegionGroup(Group):
    def __init__(
        self, blocks: Literal["any", "one", "at most one"] = "any", upstream_name: str = ""
    ) -> None:
        self.blocks = blocks
        self.upstream_name = upstream_name  # for diagnostics, if not the field's in camel case


class SubRegion(RegionGroup):
    takes: Region

    def __get__(self, op: Operation, owner: object = None) -> Region:
        return op.regions[(self.fixed or self.span(op)).start]


class SubRegions(RegionGroup):
    takes: Iterable[Region]
    arity = "many"

    def __get__(self, op: Operation, owner: object = None) -> tuple[Region, ...]:
        return op.regions[self.span(op)]


class SuccessorGroup(Group):
    pass


class Successor(SuccessorGroup):
    takes: Block

    def __get__(self, op: Operation, owner: object = None) -> Block:
        return op.successors[self.span(op).start]


class Successors(SuccessorGroup):
    takes: Iterable[Block]
    arity = "many"

    def __get__(self, op: Operation, owner: object = None) -> tuple[Block, ...]:
        return op.successors[self.span(op)]


class PropertyField(Field, Generic[T]):
    """An attribute of the op's own, seen as a Python value. `key` is its name in the text.

    New ops get the `default`. A format leaves that out, or else the value that is `implied`.
    """

    takes: T | Attribute | None
    required: ClassVar[bool] = False

    def __init__(
        self,
        kind: AttributeKind[T],
        key: str = "",
        default: Any = None,
        *,
        implied: Any = None,
    ) -> None:
        self.kind = kind
        self.key = key
        self.default = None if default is None else kind.wrap(default)
        self.implied = self.default if implied is None else kind.wrap(implied)

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.key = self.key or name

    @property
    def complaint(self) -> str:
        return f"attribute '{self.key}' failed to satisfy constraint: {self.kind.description}"

    def store(self, properties: dict[str, Attribute], value: Any) -> None:
        if value is None:
            properties.pop(self.key, None)
        else:
            properties[self.key] = value if isinstance(value, Attribute) else self.kind.wrap(value)


class Property(PropertyField[T]):
    """A property that every such op has; with a `default`, new ops get that."""

    required = True

    def __get__(self, op: Operation, owner: object = None) -> T:
        return self.kind.unwrap(op.properties[self.key])

    def __set__(self, op: Operation, value: T) -> None:
        self.store(op.properties, value)


class OptionalProperty(PropertyField[T]):
    def __get__(self, op: Operation, owner: object = None) -> T | None:
        found = op.properties.get(self.key)
        return None if found is None else self.kind.unwrap(found)

    def __set__(self, op: Operation, value: T | None) -> None:
        self.store(op.properties, value)


class Flag(PropertyField[bool]):
    """A unit attribute, which is there or not."""

    def __init__(self, key: str = "") -> None:
        super().__init__(UNIT_KIND, key)

    def store(self, properties: dict[str, Attribute], value: Any) -> None:
        super().store(properties, UNIT if value else None)

    def __get__(self, op: Operation, owner: object = None) -> bool:
        return self.key in op.properties

    def __set__(self, op: Operation, value: bool) -> None:
        self.store(op.properties, value)


@lru_cache(1024)
def _segments(sizes: DenseArrayAttr) -> list[slice[int, int | None]]:
    return [slice(*ends) for ends in pairwise(accumulate(sizes.values, initial=0))]


def segment_sizes(op: Operation) -> tuple[int, ...]:
    sizes = op.properties[SEGMENT_SIZES]
    assert isinstance(sizes, DenseArrayAttr)
    return sizes.values


def split_mixed(items: Sequence[Mixed]) -> tuple[tuple[int, ...], list[Value]]:
    """The list with `DYNAMIC` in place of each value, and those values."""
    static = tuple([DYNAMIC if isinstance(item, Value) else item for item in items])
    return static, [item for item in items if isinstance(item, Value)]


def join_mixed(static: Iterable[int], values: Iterable[T]) -> list[int | T]:
    """The reverse of `split_mixed`: the list with these in place of each `DYNAMIC`."""
    remaining = iter(values)
    return [next(remaining, item) if item == DYNAMIC else item for item in static]

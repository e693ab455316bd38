"""The operation: an op's definition is a subclass, and each op in the IR an instance of one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import Any, ClassVar, Self, TypeVar, cast, overload

from pyopt.ir.attributes import Attribute
from pyopt.ir.blocks import Block, Region
from pyopt.ir.diagnostics import Diagnostic, DiagnosticError, Severity, place_of, report
from pyopt.ir.effects import UNOBSERVABLE, Effect
from pyopt.ir.fields import Field, Result, ValueGroup
from pyopt.ir.late import PRINTING
from pyopt.ir.limits import bulk_work
from pyopt.ir.locations import UNKNOWN_LOCATION, Location
from pyopt.ir.registry import register_op
from pyopt.ir.schema import Schema
from pyopt.ir.types import AnyMemRefType, Type
from pyopt.ir.values import Value, type_of_value

OpT = TypeVar("OpT", bound="Operation")


class _Definition(type):
    """Gives every subclass empty `__slots__`, so that ops stay small."""

    def __new__(cls, name: str, bases: Any, body: dict[str, Any], /, **options: Any) -> Any:
        return super().__new__(cls, name, bases, {"__slots__": (), **body}, **options)


class _SchemaOnDemand:
    """Most runs use few of the ops that they define, so fields are laid out on first use."""

    def __get__(self, op: object, definition: type[Operation]) -> Schema:
        lineage = definition.__mro__
        definition.schema = Schema(definition, lineage[: lineage.index(Operation)])
        return definition.schema


class Operation(metaclass=_Definition):
    """Define an op as `class Add(Operation, name="my.add")`, with fields from `ir.fields`.

    A subclass without a name is a family: it shares fields and methods, and patterns can match it.
    """

    __slots__ = (
        "__weakref__", "attributes", "block", "location", "next", "operands", "order", "previous",
        "properties", "regions", "results", "successors",
    )  # fmt: skip

    name: ClassVar[str]
    dialect: ClassVar[str]
    schema: ClassVar[Schema]

    # Checks that look at nothing but types and properties, so each signature is checked once.
    traits: ClassVar[Sequence[Callable[[Any], None]]] = ()
    parents: ClassVar[Sequence[str]] = ()  # the ops that may directly hold this one, if not all
    effects: ClassVar[Effect] = Effect.UNKNOWN  # or, if fields declare any, the sum of those
    has_recursive_effects: ClassVar[bool] = False  # it also does whatever its regions do
    is_registered: ClassVar[bool] = True
    is_terminator: ClassVar[bool] = False
    is_commutative: ClassVar[bool] = False
    is_isolated: ClassVar[bool] = False  # its regions use no value from outside
    is_symbol_table: ClassVar[bool] = False
    is_allocation_scope: ClassVar[bool] = False  # stack buffers made inside last until it ends
    has_graph_regions: ClassVar[bool] = False  # a use may come before its definition
    has_fixed_body: ClassVar[bool] = False  # its verifier knows the ops inside, so they must stay
    needs_terminators: ClassVar[bool] = True

    result = Result()  # the only result, for ops that have one

    def __init_subclass__(cls, name: str = "") -> None:
        if "verify" in vars(cls):
            raise TypeError(f"{cls.__name__} must call its own checks verify_self, not verify")
        for key in vars(cls).keys() & Operation.__slots__:
            if isinstance(vars(cls)[key], Field):
                raise TypeError(
                    f"a field of {cls.__name__} cannot be called '{key}': every op has one"
                )
        groups = (field for field in vars(cls).values() if isinstance(field, ValueGroup))
        if "effects" not in vars(cls) and (declared := [g.effect for g in groups if g.effect]):
            cls.effects = reduce(or_, declared)
        if name:
            cls.name = name
            cls.dialect = name.partition(".")[0]
            cls.schema = cast(Schema, _SchemaOnDemand())
            if cls.is_registered:
                register_op(cls)

    def __init__(
        self,
        operands: Iterable[Value] = (),
        result_types: Iterable[Type] = (),
        attributes: Mapping[str, Attribute] | None = None,
        regions: Iterable[Region] = (),
        successors: Sequence[Block] = (),
        location: Location = UNKNOWN_LOCATION,
    ) -> None:
        """The op, in no block yet. Attributes that it declares become its properties."""
        self.operands = operands = [*operands]  # changed by `set_operand` and `set_operands` alone
        try:
            for position, operand in enumerate(operands):
                operand.use_set[self, position] = None
        except AttributeError:
            for used, earlier in enumerate(operands[:position]):
                del earlier.use_set[self, used]
            message = f"operand #{position} of '{self.name}' must be a Value, not {operand!r}"
            raise TypeError(message) from None
        results: list[Value] = []
        for type in result_types:
            results.append(Value(type, self, len(results)))
        self.results = tuple(results)
        schema = self.schema
        self.properties: dict[str, Attribute] = schema.defaults.copy()
        self.attributes: dict[str, Attribute] = {}  # the discardable ones
        if attributes:
            for key, value in attributes.items():
                (self.properties if key in schema.property_names else self.attributes)[key] = value
        self.regions = regions = tuple(regions)
        for region in regions:
            region.parent = self
        self.successors: tuple[Block, ...] = ()
        if successors:
            self.set_successors(successors)
        self.location = location
        self.block: Block | None = None
        self.previous: Operation | None = None
        self.next: Operation | None = None
        self.order: float = 0

    @classmethod
    def build(cls, attributes: Mapping[str, Attribute] | None = None, /, **fields: Any) -> Self:
        """The op from its fields by name. Absent lists are empty.

        A result is given as its type, unless that follows from a constraint or a type rule.
        """
        return cls(*cls.schema.assemble(attributes, fields))

    @classmethod
    def create(cls, *ordered: Any, **fields: Any) -> Self:
        """As `build`, with the fields in the order of their declaration, and results last.

        A property that may be left out is given by name. An op that makes its own regions, or
        has some other handier way to be made, overrides this.
        """
        names = cls.schema.positional
        if len(ordered) > len(names):
            raise TypeError(f"'{cls.name}' is created from {', '.join(names) or 'nothing'}")
        return cls.build(**dict(zip(names, ordered, strict=False)), **fields)

    def with_fields(self, **changes: Any) -> Self:
        """A new op like this one but for these fields. Regions not given are copied."""
        op = self.build(self.all_attributes, **self.schema.disassemble(self, changes), **changes)
        op.location = self.location
        return op

    # Hooks for definitions.

    def verify_self(self) -> None:
        """Raise `self.error(...)` if the op is malformed. Its fields and traits already hold."""

    def verify_regions(self) -> None:
        """As `verify_self`, once the ops inside have been verified."""

    def verify_symbol_uses(self, symbols: Mapping[str, Operation]) -> None:
        """As `verify_self`, given the symbols of the nearest symbol table."""

    def derived_attributes(self) -> Mapping[str, Attribute]:
        """Attributes that the generic form shows, but that follow from the rest of the op."""
        return {}

    def own_effects(self) -> Effect:
        return self.effects

    def accesses(self) -> list[tuple[Effect, Value | None]]:
        """`own_effects`, by the buffer that each falls on. None stands for any memory at all."""
        found: list[tuple[Effect, Value | None]] = []
        effects = unplaced = self.own_effects()
        sides = (self.schema.operands, self.operands), (self.schema.results, self.results)
        for groups, values in sides:
            for group in groups:
                if effect := group.effect & effects:
                    for value in values[group.span(self)]:
                        if isinstance(value.type, AnyMemRefType):
                            found.append((effect, value))
                    unplaced &= ~effect
        return [*found, (unplaced, None)] if unplaced else found

    def may_trap(self) -> bool:
        """Whether some operands make it undefined or endless, as a divisor of 0 does."""
        return False

    @property
    def is_context_dependent(self) -> bool:
        """Whether it would mean something else under another parent."""
        return False

    @property
    def constant_value(self) -> Attribute | None:
        """What a constant op gives; None for any other op."""
        return None

    @classmethod
    def materialize(cls, value: Attribute, type: Type) -> Self | None:
        """For constant ops: the op that gives this value, if it can."""
        return None

    # Questions.

    def verify(self) -> None:
        """Raises `DiagnosticError` at the first fault in the op or anything inside it."""
        from pyopt.ir.verifier import verify  # which is built on this module

        with bulk_work():
            verify(self)

    @property
    def operand_types(self) -> tuple[Type, ...]:
        return tuple(map(type_of_value, self.operands))

    @property
    def result_types(self) -> tuple[Type, ...]:
        return tuple(map(type_of_value, self.results))

    @property
    def all_attributes(self) -> dict[str, Attribute]:
        """Properties and discardable attributes together."""
        return self.properties | self.attributes

    @property
    def parent(self) -> Operation | None:
        return self.block.parent if self.block else None

    @property
    def parent_region(self) -> Region | None:
        return self.block.region if self.block else None

    def enclosing(self, kind: type[OpT]) -> OpT | None:
        """The nearest op of this kind around this one."""
        op = self.parent
        while op is not None and not isinstance(op, kind):
            op = op.parent
        return op

    def contains(self, other: Operation | None) -> bool:
        """Whether `other` is this op or lies inside it."""
        while other is not None and other is not self:
            other = other.parent
        return other is self

    def values_from_above(self) -> list[Value]:
        """The operands, and whatever else the ops inside use of what is defined outside."""
        if not self.regions:
            return [*dict.fromkeys(self.operands)]
        ops = self.walk()
        blocks = {block for op in ops for region in op.regions for block in region.blocks}
        used = dict.fromkeys(value for op in ops for value in op.operands)
        return [value for value in used if value.block not in blocks]

    def is_before(self, other: Operation) -> bool:
        """Whether this op comes before another of the same block."""
        assert self.block is not None
        if not self.block.is_ordered:
            self.block.renumber()
        return self.order < other.order

    def all_effects(self) -> Effect:
        """Everything that running the op may do, the ops in its regions included."""
        effects = self.own_effects()
        if self.has_recursive_effects:
            for region in self.regions:
                for block in region.blocks:
                    for op in block:
                        if inner := op.all_effects():
                            effects |= inner
        return effects

    def is_speculatable(self) -> bool:
        """Whether the op may run where it otherwise would not: early, or in a loop's stead."""
        return not self.all_effects() and not any(op.may_trap() for op in self.walk())

    def may_write_until(self, later: Operation) -> bool:
        """Whether memory may change between the end of this op and the end of a later one."""
        op, writes = self.next, Effect.WRITE | Effect.FREE
        # `&` on flags is slow, and most ops have no effects.
        while op is not None and not ((effects := op.all_effects()) and effects & writes):
            if op is later or op.contains(later):
                return False
            op = op.next
        return True  # in another block, whatever ran meanwhile

    @property
    def is_used(self) -> bool:
        return any(result.use_set for result in self.results)

    def is_dead(self) -> bool:
        """Whether erasing the op would change nothing."""
        for result in self.results:
            if result.use_set:
                return False
        return not self.is_terminator and not self.is_observable()

    def is_observable(self) -> bool:
        """Whether it matters apart from its results. The search ends at the first such effect."""
        if self.own_effects() not in UNOBSERVABLE:
            return True
        if not self.has_recursive_effects:
            return False
        for region in self.regions:
            for block in region.blocks:
                for op in block:
                    if op.is_observable():
                        return True
        return False

    @overload
    def walk(self) -> list[Operation]: ...
    @overload
    def walk(self, kind: type[OpT]) -> list[OpT]: ...
    def walk(self, kind: type[Operation] | None = None) -> list[Any]:
        """This op and those inside it, in the order of the text. Editing meanwhile is safe."""
        ops: list[Operation] = []
        self._collect(ops, parents_first=True)
        return ops if kind is None else [op for op in ops if isinstance(op, kind)]

    def walk_post_order(self) -> list[Operation]:
        """As `walk`, but each op comes after those inside it."""
        ops: list[Operation] = []
        self._collect(ops, parents_first=False)
        return ops

    def _collect(self, ops: list[Operation], parents_first: bool) -> None:
        if parents_first:
            ops.append(self)
        for region in self.regions:
            for block in region.blocks:
                op = block.first
                while op is not None:
                    if op.regions:
                        op._collect(ops, parents_first)
                    else:
                        ops.append(op)
                    op = op.next
        if not parents_first:
            ops.append(self)

    # Edits. Inside a pattern, make them through the rewriter.

    def set_operand(self, position: int, value: Value) -> None:
        del self.operands[position].use_set[self, position]
        self.operands[position] = value
        value.use_set[self, position] = None

    def set_operands(self, values: Iterable[Value]) -> None:
        operands = list(values)
        for position, operand in enumerate(self.operands):
            del operand.use_set[self, position]
        self.operands = operands
        for position, operand in enumerate(operands):
            operand.use_set[self, position] = None

    def set_successors(self, blocks: Iterable[Block]) -> None:
        for position, block in enumerate(self.successors):
            del block.use_set[self, position]
        self.successors = tuple(blocks)
        for position, block in enumerate(self.successors):
            block.use_set[self, position] = None

    def detach(self) -> None:
        """Take the op out of its block, to be inserted elsewhere."""
        if self.block is None:
            return
        if self.previous:
            self.previous.next = self.next
        else:
            self.block.first = self.next
        if self.next:
            self.next.previous = self.previous
        else:
            self.block.last = self.previous
        self.block = self.previous = self.next = None

    def erase(self) -> None:
        """Remove the op for good. Raises `ValueError` if another op still uses it."""
        self.require_unused()
        self.discard()

    def require_unused(self) -> None:
        for result in self.results:
            for user, _ in result.use_set:
                if not self.contains(user):
                    raise ValueError(
                        f"cannot erase '{self.name}' at {place_of(self.location)}: "
                        f"'{user.name}' at {place_of(user.location)} still uses it"
                    )

    def discard(self) -> None:
        """As `erase`, where the op's users are about to go too."""
        for op in self.walk() if self.regions else (self,):
            op.set_operands(())
            if op.successors:
                op.set_successors(())
        self.detach()

    def clone(self, mapping: dict[Value, Value] | None = None) -> Self:
        """A deep copy whose operands are looked up in `mapping`, which gains its results."""
        mapping = {} if mapping is None else mapping
        operands = map(mapping.get, self.operands, self.operands)
        types = map(type_of_value, self.results)
        copy = type(self)(operands, types, None, (), self.successors, self.location)
        copy.properties, copy.attributes = self.properties.copy(), self.attributes.copy()
        for old in self.results:
            mapping[old] = new = copy.results[old.index]
            new.name = old.name
        if self.regions:
            copy.regions = tuple([region.clone(mapping) for region in self.regions])
            for region in copy.regions:
                region.parent = copy
        return copy

    # Diagnostics and text.

    def error(self, message: str, *, named: bool = True) -> DiagnosticError:
        """An error at the op, to be raised. Unless `named` is false it starts `'the.name' op`."""
        text = f"'{self.name}' op {message}" if named else message
        return DiagnosticError(Diagnostic("error", self.location, text, op=self))

    def report(self, severity: Severity, message: str) -> None:
        report(Diagnostic(severity, self.location, message, op=self))

    def in_message(self, *, generic: bool = True) -> str:
        """The op as diagnostics show it: no large constants, and below if it has several lines."""
        text = PRINTING.load().to_excerpt(self, generic)
        return "\n" + text if "\n" in text else text

    def __str__(self) -> str:
        return PRINTING.load().to_text(self)

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        return PRINTING.load().to_html(self)

    def __repr__(self) -> str:
        return f"<{self.name}>"

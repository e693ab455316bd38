"""What each handle of a running script points to, kept true while the payload is rewritten."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from pyopt.dialects import shaped
from pyopt.dialects.transform import NamedSequence, TransformOp, types
from pyopt.ir import Attribute, Diagnostic, DiagnosticError, Operation, Value
from pyopt.ir.affine import AffineMap
from pyopt.ir.attributes import IntegerAttr, TypeAttr
from pyopt.ir.blocks import ancestors_of
from pyopt.ir.diagnostics import error_at
from pyopt.ir.locations import Location
from pyopt.rewrite import Listener, Rewriter

Entity = Operation | Value | Attribute
"""A handle stands for ops or for values, and a parameter for attributes."""

PassFinder = Callable[[str, str], Callable[[Operation], None] | None]
"""From a pass's name and options, a function that runs it on an op. None for an unknown name."""

_CastLike = shaped.Cast | shaped.Reassociation | shaped.Reshape


class SilenceableError(DiagnosticError):
    """A transform did not apply, and left the payload valid. `failures(suppress)` ignores it."""


def silenceable(op: Operation, message: str) -> SilenceableError:
    return SilenceableError(Diagnostic("error", op.location, message))


def definite(op: Operation, message: str) -> DiagnosticError:
    return op.error(message, named=False)


def describe(value: Value) -> str:
    if value.owner:
        return f"an op result #{value.index}"
    block = value.block
    assert block and block.region and block.parent
    region, parent = block.region, block.parent
    return (
        f"a block argument #{value.index} in block #{region.blocks.index(block)} "
        f"in region #{parent.regions.index(region)}"
    )


class _Invalidation(NamedTuple):
    """Why a handle may no longer be used."""

    consumer: TransformOp
    operand: int
    ancestor: Location | None = None  # of the consumed payload op, unless the handle was empty
    nested: Location | None = None  # of the handle's own op, which was that one or inside it

    def error(self, user: Operation, handle: Value) -> DiagnosticError:
        cause = "invalidated by a previously executed transform op"
        consumer = f"invalidated by this transform op that consumes its operand #{self.operand}"
        if self.ancestor is None or self.nested is None:
            error = definite(user, f"op uses a handle associated with empty payload and {cause}")
            return error.with_note(self.consumer.location, consumer)
        consumer += (
            " and invalidates all handles to payload IR entities associated with this operand"
            " and entities nested in them"
        )
        return (
            definite(user, f"op uses a handle {cause}")
            .with_note(handle.location, "handle to invalidated ops")
            .with_note(self.consumer.location, consumer)
            .with_note(self.ancestor, "ancestor payload op")
            .with_note(self.nested, "nested payload op")
        )


class State(Listener):
    """The payload of each handle. It listens to the rewriters that it hands out.

    The pass that runs the script provides `find_pass`, and `write` for `transform.print`.
    """

    def __init__(
        self,
        root: Operation,
        library: Mapping[str, NamedSequence],
        find_pass: PassFinder,
        write: Callable[[str], None],
    ) -> None:
        self.root = root
        self.library = library
        self.find_pass = find_pass
        self.write = write
        self.running: list[NamedSequence] = []
        self._entities: dict[Value, list[Entity]] = {}
        self._invalidated: dict[Value, _Invalidation] = {}
        # What has become of an op or a value: another, or None. Handles catch up when read.
        self._replacements: dict[Entity | None, Entity | None] = {}

    def entities(self, handle: Value) -> list[Entity]:
        return [each for each in map(self._current, self._entities[handle]) if each is not None]

    def payload(self, handle: Value) -> list[Operation]:
        return [each for each in self.entities(handle) if isinstance(each, Operation)]

    def values(self, handle: Value) -> list[Value]:
        return [each for each in self.entities(handle) if isinstance(each, Value)]

    def is_gone(self, op: Operation) -> bool:
        return self._current(op) is not op

    def _current(self, entity: Entity | None) -> Entity | None:
        while entity in self._replacements:
            entity = self._replacements[entity]
        return entity

    def rewriter(self, op: Operation) -> Rewriter:
        return Rewriter.at(op, self)

    def bind(self, handle: Value, entities: Iterable[Entity]) -> None:
        self._entities[handle] = list(entities)
        self._invalidated.pop(handle, None)
        for entity in self._entities[handle]:
            _check_type(handle, entity)

    def check_operands(self, transform: Operation) -> None:
        for handle in transform.operands:
            if cause := self._invalidated.get(handle):
                raise cause.error(transform, handle)

    def consume(self, transform: TransformOp, operand: int) -> None:
        """Invalidate every handle to the operand's payload, or to anything inside it."""
        consumed: set[Operation] = set()
        for op in self.payload(transform.operands[operand]):
            if op in consumed and not transform.allows_repeated_targets:
                raise silenceable(
                    transform,
                    f"a handle passed as operand #{operand} and consumed by this operation points "
                    "to a payload entity more than once",
                ).with_note(op.location, "repeated target op")
            consumed.add(op)
        if not consumed:
            self._invalidated[transform.operands[operand]] = _Invalidation(transform, operand)
        for handle in self._entities.keys() - self._invalidated.keys():
            for op in filter(None, map(_owning_op, self.entities(handle))):
                if ancestor := next((a for a in (op, *ancestors_of(op)) if a in consumed), None):
                    cause = _Invalidation(transform, operand, ancestor.location, op.location)
                    self._invalidated[handle] = cause
                    break

    def replacing(self, op: Operation, values: list[Value]) -> None:
        """A handle moves on to a constant or an op of the same name, even behind cast-like ops."""
        for result, value in zip(op.results, values, strict=True):
            if value is not result:
                self._replacements[result] = value
        owners = {value.owner for value in values}
        owner = owners.pop() if len(owners) == 1 else None
        while isinstance(owner, _CastLike) and owner.name != op.name:
            owner = owner.operands[0].owner
        if owner is None or owner is op:
            return
        if owner.name == op.name or owner.constant_value is not None:
            self._replacements[op] = owner

    def erasing(self, op: Operation) -> None:
        self._replacements.setdefault(op, None)
        for result in op.results:
            self._replacements.setdefault(result, None)


def _owning_op(entity: Entity) -> Operation | None:
    """The op itself, or the one that defines the value. None for a parameter."""
    if isinstance(entity, Value):
        return entity.owner or (entity.block.parent if entity.block else None)
    return entity if isinstance(entity, Operation) else None


def _check_type(handle: Value, entity: Entity) -> None:
    match handle.type, entity:
        case types.OpType(op_name=name), Operation(name=found, location=place) if found != name:
            message = f"incompatible payload operation name expected {name} vs {found} -> "
            raise error_at(handle.location, message).with_note(place, "payload operation")
        case types.ParamType(), _ if not isinstance(entity, IntegerAttr):
            message = f"expected parameter to be an integer attribute, got {entity}"
        case types.ParamType(type=wanted), IntegerAttr(type=given) if given is not wanted:
            message = (
                f"expected the type of the parameter attribute ('{given}') "
                f"to match the parameter type ('{wanted}')"
            )
        case types.AffineMapParamType(), _ if not isinstance(entity, AffineMap):
            message = f"expected affine map attribute, got {entity}"
        case types.TypeParamType(), _ if not isinstance(entity, TypeAttr):
            message = f"expected type attribute, got {entity}"
        case _:
            return
    raise error_at(handle.location, message)

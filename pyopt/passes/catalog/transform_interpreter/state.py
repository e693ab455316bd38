"""What each handle of a running script points to, kept true while the payload is rewritten."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pyopt.dialects.transform import NamedSequence, TransformOp, handle_op_name
from pyopt.ir import Diagnostic, DiagnosticError, Operation, Value
from pyopt.ir.locations import Location
from pyopt.rewrite import Rewriter


class SilenceableError(DiagnosticError):
    """A transform did not apply, and left the payload valid. `failures(suppress)` ignores it."""


def silenceable(op: Operation, message: str) -> SilenceableError:
    return SilenceableError(Diagnostic("error", op.location, message))


def definite(op: Operation, message: str) -> DiagnosticError:
    return op.error(message, named=False)


class _Invalidation(NamedTuple):
    consumer: TransformOp
    operand: int
    ancestor: Location | None  # of the consumed payload op, unless the handle was empty
    nested: Location | None


class State:
    """It listens to the rewriters that it hands out."""

    def __init__(self, root: Operation, library: Mapping[str, NamedSequence]) -> None:
        self.root = root
        self.library = library
        self.running: list[NamedSequence] = []
        self._payloads: dict[Value, list[Operation]] = {}
        self._invalidated: dict[Value, _Invalidation] = {}
        # What has become of an op: another one, or None. Handles catch up when they are read.
        self._successors: dict[Operation, Operation | None] = {}

    def payload(self, handle: Value) -> list[Operation]:
        return list(filter(None, map(self._current, self._payloads[handle])))

    def _current(self, op: Operation | None) -> Operation | None:
        while op in self._successors:
            op = self._successors[op]
        return op

    def rewriter(self, op: Operation) -> Rewriter:
        return Rewriter.at(op, self)

    def bind(self, handle: Value, payload: Iterable[Operation]) -> None:
        self._payloads[handle] = list(payload)
        self._invalidated.pop(handle, None)
        wanted = handle_op_name(handle.type)
        for op in self._payloads[handle]:
            if wanted is not None and op.name != wanted:
                message = f"incompatible payload operation name expected {wanted} vs {op.name} -> "
                error = DiagnosticError(Diagnostic("error", handle.location, message))
                raise error.with_note(op.location, "payload operation")

    def check_operands(self, transform: Operation) -> None:
        for handle in transform.operands:
            if (cause := self._invalidated.get(handle)) is None:
                continue
            message = "op uses a handle invalidated by a previously executed transform op"
            error = definite(transform, message).with_note(
                handle.location, "handle to invalidated ops"
            )
            error.with_note(
                cause.consumer.location,
                f"invalidated by this transform op that consumes its operand #{cause.operand} and "
                "invalidates all handles to payload IR entities associated with this operand and "
                "entities nested in them",
            )
            if cause.ancestor and cause.nested:
                error.with_note(cause.ancestor, "ancestor payload op")
                error.with_note(cause.nested, "nested payload op")
            raise error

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
        self._invalidated[transform.operands[operand]] = _Invalidation(
            transform, operand, None, None
        )
        for handle in self._payloads:
            if handle in self._invalidated and handle is not transform.operands[operand]:
                continue
            for op in self.payload(handle):
                ancestor: Operation | None = op
                while ancestor and ancestor not in consumed:
                    ancestor = ancestor.parent
                if ancestor:
                    cause = _Invalidation(transform, operand, ancestor.location, op.location)
                    self._invalidated[handle] = cause

    def replace_payload(self, old: Operation, new: Operation) -> None:
        """Handles to `old` point to `new` from now on."""
        self._successors[old] = new

    def inserted(self, op: Operation) -> None:
        pass

    def modified(self, op: Operation) -> None:
        pass

    def replacing(self, op: Operation, values: list[Value]) -> None:
        """A handle follows its op to one of the same name, seen through casts and reshapes."""
        owners = {value.owner for value in values}
        while len(owners) == 1 and (owner := owners.pop()):
            if owner.name == op.name or owner.constant_value is not None:
                self.replace_payload(op, owner)
            elif len(owner.operands) == 1:
                owners = {owner.operands[0].owner}

    def erasing(self, op: Operation) -> None:
        self._successors.setdefault(op, None)

"""What ops read and write, buffer by buffer, and which of those touches conflict."""

from typing import NamedTuple

from pyopt.analysis.aliases import is_allocation, may_alias, roots_of
from pyopt.dialects import memref
from pyopt.ir import Effect, Operation, Value
from pyopt.ir.interfaces import ViewLike
from pyopt.ir.symbols import nearest_symbol_table, symbols_in
from pyopt.ir.types import AnyMemRefType, AnyTensorType

_CHANGES = Effect.WRITE | Effect.FREE


class Touch(NamedTuple):
    op: Operation
    buffer: Value | None  # None for any memory that an unknown op could reach
    is_write: bool


def touches_in(root: Operation) -> list[Touch]:
    """In the order of the text. An op that both reads and writes a buffer has a touch for each."""
    return [
        Touch(op, buffer, is_write)
        for op in root.walk()
        for effect, buffer in op.accesses()
        for kind, is_write in ((Effect.READ, False), (_CHANGES, True))
        if effect & kind
    ]


class Conflicts:
    """Answers for touches whose order may matter. Its answers last while no buffer gains uses."""

    def __init__(self, *, distinct_parameters: bool = True) -> None:
        self._distinct = distinct_parameters
        self._shared: dict[tuple[Value | None, Value | None], bool] = {}

    def between(self, first: Touch, second: Touch) -> bool:
        return (first.is_write or second.is_write) and self.may_share(first.buffer, second.buffer)

    def may_share(self, first: Value | None, second: Value | None) -> bool:
        if (first, second) not in self._shared:
            may = may_alias(first, second, distinct_parameters=self._distinct)
            self._shared[first, second] = may and not _are_apart(first, second)
        return self._shared[first, second]


def _are_apart(first: Value | None, second: Value | None) -> bool:
    """What `may_alias` does not see: buffers that never escape, and globals."""
    ours, theirs = ([None] if each is None else [*roots_of(each)] for each in (first, second))
    return all(
        a is not b and (_is_out_of_reach(a) or _is_out_of_reach(b) or _are_two_globals(a, b))
        for a in ours
        for b in theirs
    )


def _are_two_globals(first: Value | None, second: Value | None) -> bool:
    a, b = (each.defined_by(memref.GetGlobal) if each else None for each in (first, second))
    return a is not None and b is not None and a.symbol != b.symbol


def _is_out_of_reach(root: Value | None) -> bool:
    """Whether nothing can change it under a name that does not lead back to it."""
    if root is None:
        return False
    if (name := root.defined_by(memref.GetGlobal)) and (table := nearest_symbol_table(name)):
        variable = symbols_in(table).get(name.symbol)
        return isinstance(variable, memref.Global) and variable.constant
    return is_allocation(root) and not _escapes(root)


def _escapes(buffer: Value) -> bool:
    for user in buffer.users:
        if isinstance(user, ViewLike):
            if any(
                isinstance(each.type, AnyMemRefType) and _escapes(each) for each in user.results
            ):
                return True
        elif user.is_terminator and user.parent and user.parent.is_isolated and not user.successors:
            continue  # once it is returned, nothing here runs any more
        elif not isinstance(user, memref.Dim) and not is_only_accessed(buffer, user):
            return True
    return False


def is_only_accessed(buffer: Value, user: Operation) -> bool:
    """Whether the user reads, writes or frees the buffer, and keeps no hold on it."""
    if any(isinstance(type, AnyMemRefType | AnyTensorType) for type in user.result_types):
        return False
    touched = [each for _, each in user.accesses()]
    return None not in touched and touched.count(buffer) >= user.operands.count(buffer)

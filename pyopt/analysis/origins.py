"""Where a buffer comes from and where it goes, through views, branches, selects and calls."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pyopt.analysis.aliases import is_allocation, is_parameter
from pyopt.analysis.flows import sources_of
from pyopt.ir import Operation, Value
from pyopt.ir.interfaces import BranchLike, RegionBranch, ViewLike
from pyopt.ir.types import AnyMemRefType


class Origin(NamedTuple):
    """The buffers of which a value may be a view."""

    roots: frozenset[Value]
    is_new: bool  # they are all allocations
    is_known: bool  # they are all allocations or parameters


class Origins:
    """Its answers stay right while rewrites keep what each value means."""

    def __init__(self) -> None:
        self._origins: dict[Value, Origin] = {}

    def are_same(self, first: Value, second: Value) -> bool | None:
        """Whether the two are views of one allocation. None if only a run can tell."""
        if view_base(first) is view_base(second):
            return True
        a, b = self._origin(first), self._origin(second)
        if not a.roots.isdisjoint(b.roots):
            return len(a.roots) == len(b.roots) == 1 or None
        return False if (a.is_new and b.is_known) or (a.is_known and b.is_new) else None

    def may_be_same(self, first: Value, second: Value) -> bool:
        a, b = view_base(first), view_base(second)
        is_apart = _is_newer_than_argument(a, b) or _is_newer_than_argument(b, a)
        return not is_apart and self.are_same(a, b) is not False

    def loners(self, buffers: Sequence[Value]) -> list[bool]:
        """For each, whether it is apart from all the others. New buffers are cheap to clear."""
        origins = [self._origin(buffer) for buffer in buffers]
        unknown = [position for position, each in enumerate(origins) if not each.is_known]
        sharing: dict[Value, list[int]] = defaultdict(list)
        for position, origin in enumerate(origins):
            for root in origin.roots:
                sharing[root].append(position)

        def suspects(origin: Origin) -> Iterator[int]:
            for root in origin.roots:
                yield from sharing[root]
            yield from unknown if origin.is_new else range(len(buffers))

        return [
            not any(i != j and self.may_be_same(buffers[i], buffers[j]) for j in suspects(origin))
            for i, origin in enumerate(origins)
        ]

    def _origin(self, buffer: Value) -> Origin:
        if (start := view_base(buffer)) not in self._origins:
            roots: set[Value] = set()
            seen, pending = {start}, [start]
            while pending:
                if (value := pending.pop()) in self._origins:
                    roots |= self._origins[value].roots
                    continue
                sources, is_root = _sources(value)
                roots.update([value] * is_root)
                pending += (source for source in sources if source not in seen)
                seen.update(sources)
            is_known = all(is_allocation(root) or is_parameter(root) for root in roots)
            self._origins[start] = Origin(
                frozenset(roots), all(map(is_allocation, roots)), is_known
            )
        return self._origins[start]


def is_buffer(value: Value) -> bool:
    return isinstance(value.type, AnyMemRefType)


def view_base(buffer: Value) -> Value:
    while view := buffer.defined_by(ViewLike):
        buffer = view.view_source
    return buffer


def names_of(buffer: Value) -> list[Value]:
    """The buffer, and every value in its function that may be a view of it."""
    names = [buffer]
    seen = {buffer}
    for value in names:
        for user, position in value.use_set:
            new = [each for each in _targets(user, position) if each not in seen]
            names += new
            seen.update(new)
    return names


def _sources(value: Value) -> tuple[Sequence[Value], bool]:
    """The values that it may be another name for, and whether it may be none of them."""
    if (sources := sources_of(value)) is not None:
        return sources, False
    if (op := value.owner) is None or is_allocation(value):
        return (), True
    if isinstance(op, ViewLike):
        return [op.view_source], False
    operands = list(filter(is_buffer, op.operands))
    # An op without effects, such as a select, can only give what it was given.
    return operands, not operands or bool(op.own_effects())


def _targets(user: Operation, position: int) -> Iterator[Value]:
    """The values that may be another name for an operand."""
    if isinstance(user, BranchLike):
        arguments = [argument for block in user.successors for argument in block.arguments]
        yield from arguments[position - len(user.selectors) :][:1]
    elif isinstance(holder := user.parent if user.is_terminator else user, RegionBranch):
        flows = (flow for flow in holder.flows() if flow.source is user and position >= flow.start)
        yield from (flow.inputs[position - flow.start] for flow in flows)
    elif not isinstance(user, ViewLike) or user.view_source is user.operands[position]:
        yield from (each for each in user.results if is_buffer(each) and not is_allocation(each))


def _is_newer_than_argument(buffer: Value, argument: Value) -> bool:
    """Whether it is allocated in the block of the argument, which was given before that."""
    if argument.owner or not is_allocation(buffer):
        return False
    op = buffer.owner
    while op and op.block is not argument.block:
        op = op.parent
    return op is not None

"""What one pass did to each op, found without the pass's help.

A new op takes the location of the op that it is made from. So each op is first given a location
of its own, which stands for the one that it had.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from pyopt.ir import BlockArgument, Operation, Value
from pyopt.ir.blocks import blocks_of
from pyopt.ir.locations import (
    UNKNOWN_LOCATION,
    CallSiteLocation,
    FusedLocation,
    Location,
    LocationAttr,
    SourcePosition,
)

_MOST_NAMESAKES = 4  # a location that more ops share says too little about any of them

Link = tuple[Operation, Operation]
"""An op after the pass, and an op before the pass from which it came."""


class Traced(SourcePosition):
    __slots__ = ("op", "original")

    def __init__(self, op: Operation) -> None:
        self.op = op
        self.original = op.location

    def resolve(self) -> LocationAttr:  # type: ignore[override]
        return self.original.resolve()


class _State(NamedTuple):
    parent: Operation | None
    operands: tuple[Value, ...]
    rest: object

    @classmethod
    def of(cls, op: Operation) -> "_State":
        arguments = [[value.type for value in block.arguments] for block in blocks_of(op)]
        rest = op.result_types, {**op.properties}, {**op.attributes}, [*op.successors], arguments
        return cls(op.parent, tuple(op.operands), rest)


class Snapshot:
    """Take one before a pass, ask it afterwards, and then `restore_locations`."""

    def __init__(self, root: Operation) -> None:
        self.states = {op: _State.of(op) for op in root.walk()}
        self._makers = {result: op for op in self.states for result in op.results}
        self._traces = [Traced(op) for op in self.states if op.location is not UNKNOWN_LOCATION]
        for trace in self._traces:
            trace.op.location = trace

    @cached_property
    def _located(self) -> dict[LocationAttr, list[Operation]]:
        """For the locations that a pass has resolved, as it must to combine them."""
        located = defaultdict(list)
        for trace in self._traces:
            located[trace.resolve()].append(trace.op)
        return located

    def modified(self, ops: list[Operation]) -> set[Operation]:
        """Those of the ops that were there before, and have been changed or moved elsewhere."""
        return {op for op in ops if op in self.states and self.states[op] != _State.of(op)}

    def links(self, ops: list[Operation]) -> set[Link]:
        new = [op for op in ops if op not in self.states]
        links = {(op, old) for op in new for old in self._origins(op.location)}
        heirless = self.states.keys() - ops - {old for _, old in links}
        kept = [(op, op) for op in ops if op in self.states]
        # An op that left no location behind lives on in what took its uses, or its body.
        for op, old in [*kept, *links]:
            before = self.states[old]
            pairs = [(op.parent, before.parent)]
            if op is old and len(op.operands) == len(before.operands):
                owners = (value.owner for value in op.operands)
                pairs += zip(owners, map(self._makers.get, before.operands), strict=True)
            links.update((heir, gone) for heir, gone in pairs if heir and gone and gone in heirless)
        return links

    def _origins(self, location: Location) -> Iterator[Operation]:
        if isinstance(location, Traced) and location.op in self.states:
            yield location.op
        elif namesakes := self._located.get(resolved := location.resolve()):
            yield from namesakes if len(namesakes) <= _MOST_NAMESAKES else ()
        elif isinstance(resolved, FusedLocation):
            for member in resolved.members:
                yield from self._origins(member)
        elif isinstance(resolved, CallSiteLocation):
            yield from self._origins(resolved.callee)
            yield from self._origins(resolved.caller)


def restore_locations(root: Operation) -> None:
    for op in root.walk():
        located: list[Operation | BlockArgument] = [op]
        for each in located + [value for block in blocks_of(op) for value in block.arguments]:
            if isinstance(each.location, Traced):
                each.location = each.location.original

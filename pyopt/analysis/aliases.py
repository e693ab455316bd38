"""Whether two buffers may be the same memory, and whether one escapes."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import compress, product
from operator import or_
from typing import TypeVar, cast

from pyopt.analysis.cache import cached
from pyopt.analysis.effects import MemoryEffect, is_allocation, is_buffer, is_only_accessed
from pyopt.analysis.flows import BufferFlow
from pyopt.analysis.graphs import Closure
from pyopt.analysis.symbols import CallGraph, Symbols
from pyopt.dialects import memref
from pyopt.ir import BlockArgument, Effect, Operation, Value
from pyopt.ir.interfaces import BranchLike, CallableLike, CallLike, RegionBranch
from pyopt.ir.types import AnyTensorType

T = TypeVar("T")

Roots = frozenset[Value] | None
"""The allocations, parameters, globals and unknown buffers that a value may be. None for any."""

_MAX_ROOTS = 32  # or a chain of selects would take quadratic time


class AliasAnalysis(BufferFlow):
    """Each answer is worked out once, and stays right while rewrites keep what values mean.

    With `presumes_apart`, callers outside the module are trusted to pass buffers that do not
    overlap. Those inside it are looked at.
    """

    def __init__(self, *, presumes_apart: bool = False) -> None:
        super().__init__()
        self._presumes_apart = presumes_apart
        self._apart: set[Value] | None = None
        self._cached = cache(cached)
        self.is_allocation = cache(is_allocation)
        self.roots: Callable[[Value], Roots] = Closure(self.sources, self._own_roots, _join_roots)
        self.escapes: Callable[[Value], bool] = Closure(self.targets, self._is_captured, or_)

    def may_conflict(self, first: MemoryEffect, second: MemoryEffect) -> bool:
        """Whether the order of the two may matter."""
        return (first.is_write or second.is_write) and self.may_alias(first.buffer, second.buffer)

    def may_alias(self, first: Value | None, second: Value | None) -> bool:
        """Whether a write to one may change the other. None is what an unknown op can reach."""
        ours, theirs = (self.roots(each) if each else [None] for each in (first, second))
        if ours is None or theirs is None:
            return True
        return any(a is b or not self._are_apart(a, b) for a, b in product(ours, theirs))

    def may_alias_another(
        self, buffers: Sequence[Value], may_alias: Callable[[Value, Value], bool] | None = None
    ) -> list[bool]:
        """For each buffer, whether another may alias it. Plainly distinct pairs are skipped."""
        may_alias = may_alias or self.may_alias
        sharing: dict[Value, list[int]] = defaultdict(list)
        vague: dict[int, None] = {}
        for position, buffer in enumerate(buffers):
            for root in (roots := self.roots(buffer)) or ():
                sharing[root].append(position)
            if roots is None or not all(map(self._is_distinct, roots)):
                vague[position] = None

        def suspects(position: int) -> Iterator[int]:
            for root in self.roots(buffers[position]) or ():
                yield from sharing[root]
            yield from range(len(buffers)) if position in vague else vague

        return [
            any(i != j and may_alias(buffer, buffers[j]) for j in suspects(i))
            for i, buffer in enumerate(buffers)
        ]

    def of_module(self, analysis: Callable[[Operation], T], op: Operation) -> T:
        """What an analysis says of the outermost op around this one, worked out once."""
        while op.parent:
            op = op.parent
        return cast(T, self._cached(analysis, op))

    def captures(self, user: Operation, buffer: Value) -> bool:
        """Whether the user may keep the buffer in a way that `targets` does not show."""
        if user.is_terminator and not user.successors:
            # Once a buffer is returned, nothing in the function runs any more.
            return not (user.is_registered and isinstance(user.parent, RegionBranch | CallableLike))
        if isinstance(user, RegionBranch | BranchLike | memref.Dim | memref.Rank):
            return False
        may_write = user.own_effects() not in (Effect.NONE, Effect.READ)
        if may_write or user.regions or not any(map(is_buffer, user.results)):
            return not is_only_accessed(buffer, user)
        return any(isinstance(type, AnyTensorType) for type in user.result_types)

    def _is_captured(self, buffer: Value) -> bool:
        return any(self.captures(user, buffer) for user, _ in buffer.use_set)

    def _own_roots(self, buffer: Value) -> Roots:
        return frozenset([buffer] if self.is_root(buffer) else [])

    def _are_apart(self, first: Value | None, second: Value | None) -> bool:
        """Whether two different roots are certain not to overlap."""
        if first and second:
            if is_parameter(first) and is_parameter(second):
                return self._is_distinct(first) or self._is_distinct(second)
            if all(self.is_allocation(each) or is_parameter(each) for each in (first, second)):
                return True
            a, b = first.defined_by(memref.GetGlobal), second.defined_by(memref.GetGlobal)
            if a and b and a.symbol != b.symbol:
                return True
        return any(each and self._is_out_of_reach(each) for each in (first, second))

    def _is_distinct(self, root: Value) -> bool:
        """Whether it is apart from every other allocation and parameter."""
        if not (self._presumes_apart and is_parameter(root)):
            return self.is_allocation(root)
        if self._apart is None:
            assert root.block and root.block.parent
            self._apart = self.of_module(_parameters_apart, root.block.parent)
        return root in self._apart

    def _is_out_of_reach(self, root: Value) -> bool:
        """Whether it can be changed only through values that lead back to it."""
        if name := root.defined_by(memref.GetGlobal):
            variable = next(self.of_module(Symbols, name).used_by(name), None)
            return isinstance(variable, memref.Global) and variable.constant
        return self.is_allocation(root) and not self.escapes(root)


def is_parameter(value: Value) -> bool:
    if not isinstance(value, BlockArgument) or not isinstance(value.block.parent, CallableLike):
        return False
    return value.block.region is not None and value.block is value.block.region.entry


def _join_roots(first: Roots, second: Roots) -> Roots:
    if first is None or second is None:
        return None
    return both if len(both := first | second) <= _MAX_ROOTS else None


def _parameters_apart(module: Operation) -> set[Value]:
    """The parameters for which no call in the module passes a buffer that may overlap another."""
    graph, aliases = CallGraph(module), AliasAnalysis(presumes_apart=True)
    parameters = {
        function: function.callable_region.entry.arguments
        for function in module.walk(CallableLike)
        if function.callable_region and not graph.is_address_taken(function)
    }
    apart: set[Value] = {each for own in parameters.values() for each in own}
    aliases._apart = apart
    callees = {call: callee for callee in parameters for call in graph.calls[callee]}
    pending = dict(callees)
    while pending:
        call, callee = pending.popitem()
        pairs = zip(parameters[callee], call.call_arguments, strict=False)
        passed = {parameter: argument for parameter, argument in pairs if is_buffer(argument)}
        overlapping = set(compress(passed, aliases.may_alias_another([*passed.values()])))
        if overlapping & apart:
            apart -= overlapping
            pending |= {each: callees[each] for each in callee.walk(CallLike) if each in callees}
    return apart

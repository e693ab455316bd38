"""Decides how each buffer of a function is freed, in programs that may manage some by hand.

Most buffers never leave their block, or else are plainly returned. The others are counted. One that
escapes, because the program frees it, stores it or takes its address, is left alone.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from operator import or_

from pyopt.analysis.aliases import AliasAnalysis, is_parameter
from pyopt.analysis.effects import is_buffer
from pyopt.analysis.graphs import Closure, reachable, strongly_connected
from pyopt.conversions.deallocate.builders import (
    buffers_among,
)
from pyopt.conversions.deallocate.ownership import MANUAL
from pyopt.conversions.deallocate.summaries import NEW, SHIFTED, UNKNOWN, Origin, Summaries, Summary
from pyopt.dialects import arith, bufferization, builtin, func, memref
from pyopt.ir import Effect, Operation, Value
from pyopt.ir.interfaces import BranchLike, CallLike, RegionBranch, ViewLike
from pyopt.ir.types import AnyMemRefType, AnyTensorType


def plan_functions(root: Operation) -> list["Plan"]:
    """Callees come first. Recursive ones are planned again until their summaries settle."""
    summaries = Summaries(root)
    callees = {
        function: dict.fromkeys(
            callee
            for call in function.walk(CallLike)
            for callee in summaries.callees(call)
            if isinstance(callee, func.Func) and not callee.is_declaration
        )
        for function in summaries.known
    }
    called = {callee for each in callees.values() for callee in each}
    plans: dict[func.Func, Plan] = {}
    for group in strongly_connected(callees):
        is_recursive, is_settled = len(group) > 1 or group[0] in callees[group[0]], False
        while not is_settled:
            is_settled = True
            for function in group:
                plans[function] = plan = Plan(function, summaries, function in called)
                old = summaries.known[function]
                if plan.is_called and (new := old.join(plan.summary())) != old:
                    summaries.known[function], is_settled = new, not is_recursive
    return list(plans.values())


class Plan(AliasAnalysis):
    """The flow of a function's buffers, with calls seen through, and what follows from it."""

    def __init__(self, function: func.Func, summaries: Summaries, is_called: bool) -> None:
        super().__init__()
        self.function = function
        self.is_called = is_called
        self.ops = function.walk()
        self._summary_of = cache(summaries.of_call)
        self._ranks = {op: rank for rank, op in enumerate(self.ops)}
        self._span = Closure(self.targets, self._span_of_uses, _join_spans)
        self._is_untraceable = Closure(self.targets, self._hides_its_source, or_)
        self.origins = Closure(self.sources, self._own_origins, or_)

        self.last_uses: dict[Value, Operation] = {}  # of the buffers that stay in their block
        self.counted: dict[Value, None] = {}
        self._returned: set[Value] = set()
        returned = (each for end in function.return_ops() for each in buffers_among(end.operands))
        mixed = (each for each in returned if len(self.roots(each) or ()) != 1)
        maybe_returned = set(reachable(mixed, self.sources))
        can_count = all(isinstance(op, BranchLike) for op in self.ops if op.successors)
        for buffer, is_surely_new in self._new_buffers():
            assert buffer.block
            if self.escapes(buffer):
                continue
            if is_surely_new and (last := self._last_use(buffer)):
                self.last_uses[buffer] = last
            elif (
                is_surely_new
                and isinstance(buffer.block.last, func.Return)
                and buffer not in maybe_returned
                and not self._is_untraceable(buffer)
            ):
                self._returned.add(buffer)
            elif can_count and not self._is_untraceable(buffer):
                self.counted[buffer] = None

    def summary(self) -> Summary:
        results: list[frozenset[Origin]] = [frozenset()] * len(self.function.function_type.results)
        for end in self.function.return_ops():
            for position, origins in self._describe_results(end):
                results[position] |= origins
        # The caller tells results apart by their addresses, so it must understand them all.
        if any(UNKNOWN in each or (SHIFTED in each and each != {SHIFTED, NEW}) for each in results):
            results = [each | {UNKNOWN} for each in results]
        parameters = buffers_among(self.function.body.arguments)
        return Summary(
            frozenset(each.index for each in parameters if self.escapes(each)), tuple(results)
        )

    def call_origins(self, buffer: Value) -> frozenset[Origin]:
        """What the callee says of a call's result. Nothing for any other buffer."""
        call = buffer.defined_by(CallLike)
        return self._summary_of(call).results[buffer.index] if call else frozenset()

    def is_view(self, buffer: Value) -> bool:
        """Whether it is always the memory of one operand of its op."""
        if not buffer.owner or buffer.owner.regions or self.is_root(buffer):
            return False
        return len(set(self.sources(buffer))) == 1

    def edges(self, op: Operation) -> Iterator[tuple[Value, Value]]:
        if not isinstance(op, CallLike):
            yield from super().edges(op)
            return
        given = {"argument": op.call_arguments, "earlier result": op.results}
        for result in buffers_among(op.results):
            origins = sorted(each for each in self.call_origins(result) if each.kind in given)
            yield from ((given[each.kind][each.position], result) for each in origins)

    def is_root(self, buffer: Value) -> bool:
        if not buffer.defined_by(CallLike):
            return super().is_root(buffer)
        return any(each.kind != "argument" for each in self.call_origins(buffer))

    def captures(self, user: Operation, buffer: Value) -> bool:
        """An op with known effects is taken to be done with the buffer once it has run."""
        if isinstance(user, CallLike):
            return any(user.call_arguments[each] is buffer for each in self._summary_of(user).kept)
        if user.parent and user.parent.is_terminator:
            return True  # there is no place after this use
        if user.is_terminator or isinstance(user, RegionBranch | ViewLike):
            return super().captures(user, buffer)
        if isinstance(user, memref.ExtractAlignedPointerAsIndex | builtin.UnrealizedConversionCast):
            return True
        others = (each.type for each in user.operands if each is not buffer)
        containers = (each for each in others if isinstance(each, AnyMemRefType))
        return (
            bool(user.own_effects() & Effect.FREE)
            or any(isinstance(each.element, AnyMemRefType) for each in containers)
            or any(isinstance(each, AnyTensorType) for each in user.result_types)
        )

    def _new_buffers(self) -> Iterator[tuple[Value, bool]]:
        """Those that may be this function's to free, and whether they are certain to be."""
        for op in self.ops:
            if isinstance(op, memref.Alloc | bufferization.Clone) and MANUAL not in op.attributes:
                yield op.result, True
            elif isinstance(op, CallLike):
                for result in buffers_among(op.results):
                    if NEW in (origins := self.call_origins(result)) and UNKNOWN not in origins:
                        yield result, origins <= {NEW, SHIFTED}

    def _last_use(self, buffer: Value) -> Operation | None:
        """The op of the buffer's block after which nothing needs it. None if it gets out."""
        assert buffer.block and buffer.owner
        first, last = self._span(buffer)
        if self._ranks[buffer.owner] <= first and last < self._ranks[buffer.block.terminator]:
            return buffer.block.ancestor_of(self.ops[last])
        return None

    def _span_of_uses(self, buffer: Value) -> tuple[int, int]:
        assert buffer.block
        places = [buffer.owner or buffer.block.first, *(user for user, _ in buffer.use_set)]
        ranks = [self._ranks[op] for op in places if op]
        return min(ranks), max(ranks)

    def _hides_its_source(self, buffer: Value) -> bool:
        """Whether not even a run could tell which of its sources it is, if any."""
        if isinstance(op := buffer.owner, CallLike):
            return UNKNOWN in self.call_origins(buffer)
        is_plain = not op or isinstance(op, RegionBranch | arith.Select) or self.is_view(buffer)
        return not is_plain and bool(self.sources(buffer))

    def _own_origins(self, buffer: Value) -> frozenset[Origin]:
        if is_parameter(buffer):
            return frozenset([Origin("argument", buffer.index)])
        if name := buffer.defined_by(memref.GetGlobal):
            return frozenset([Origin("global", symbol=name.symbol, type=buffer.type)])
        if buffer.defined_by(memref.View):
            return frozenset([SHIFTED])
        is_managed = buffer in self.counted or buffer in self._returned
        if buffer.defined_by(CallLike):
            told = self.call_origins(buffer)
            origins = {each for each in told if each.kind not in ("argument", "earlier result")}
            return frozenset(origins | {UNKNOWN} if NEW in told and not is_managed else origins)
        return frozenset([NEW if is_managed else UNKNOWN] if self.is_root(buffer) else [])

    def _describe_results(self, end: Operation) -> Iterator[tuple[int, frozenset[Origin]]]:
        """One return's origins. A new buffer may be returned several times."""
        earlier: dict[Value | None, list[int]] = defaultdict(list)  # under None, of any root
        new: list[int] = []
        for position, buffer in enumerate(end.operands):
            origins = self.origins(buffer) if is_buffer(buffer) else frozenset()
            if NEW in origins:
                roots = self.roots(buffer)
                alike = [i for root in (*roots, None) for i in earlier[root]] if roots else new
                origins |= {Origin("earlier result", each) for each in alike}
                for root in roots or [None]:
                    earlier[root].append(position)
                new.append(position)
            yield position, origins


def _join_spans(first: tuple[int, int], second: tuple[int, int]) -> tuple[int, int]:
    return min(first[0], second[0]), max(first[1], second[1])

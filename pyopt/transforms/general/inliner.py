"""Chooses the calls to inline, from the leaves of the call graph upwards."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from pyopt.analysis.graphs import strongly_connected
from pyopt.analysis.symbols import Symbols
from pyopt.ir import Operation
from pyopt.ir.interfaces import CallableLike, CallLike
from pyopt.ir.symbols import is_public
from pyopt.rewrite import Decline, Rewriter, pattern
from pyopt.rewrite.apply import apply_first
from pyopt.transforms.general.inlining import inline_call

MAX_COPIED_OPS = 10_000
"""A larger callee is only ever moved. Without a limit, code could double at each level of calls."""

_MAX_MOVES = 8
"""How often an op moves up a chain of calls before it waits for the top, to be moved just once."""


class _CallSite(NamedTuple):
    """What is known of a call that may be inlined."""

    caller: CallableLike
    callee: CallableLike
    history: frozenset[Operation]  # the recursive callees whose bodies brought the call here


class Inliner:
    """`simplify` runs on each callable before the calls in it are inlined, and again after.

    If there is a `threshold`, a callee may have at most that percentage of its caller's ops.
    """

    def __init__(
        self, root: Operation, simplify: Callable[[Operation], None], threshold: int | None = None
    ) -> None:
        self._symbols = Symbols(root)
        self._simplify = simplify
        self._threshold = threshold
        callables = [op for op in root.walk(CallableLike) if op.callable_region]
        self._callees = {op: dict.fromkeys(self._calls(op.walk()).values()) for op in callables}
        self._groups = strongly_connected(self._callees)
        self._cyclic = {op for group in self._groups if len(group) > 1 for op in group}
        self._unrolled = 0  # how many ops have been copied from those
        self._uses = self._count_uses(root.walk())
        self._sizes = {op: len(op.walk()) for op in callables}
        self._moves: Counter[Operation] = Counter()  # the most that any op in it has made
        self._waiting: set[Operation] = set()  # those with calls that were put off
        self._dead: dict[Operation, None] = {}
        self._pending: list[tuple[CallLike, _CallSite]] = []

    def run(self, max_iterations: int) -> None:
        for group in self._groups:
            self._inline_group(group, max_iterations, may_wait=True)
        for group in reversed(self._groups):  # those that did not move up after all
            if any(each in self._waiting and each not in self._dead for each in group):
                self._inline_group(group, max_iterations, may_wait=False)
        for op in self._dead:
            op.discard()

    def _inline_group(self, group: list[CallableLike], max_iterations: int, may_wait: bool) -> None:
        for _ in range(max(max_iterations, 1)):
            for caller in (each for each in group if each not in self._dead):
                self._uses.subtract(self._count_uses(caller.walk()))
                self._simplify(caller)
                self._uses.update(self._count_uses(ops := caller.walk()))
                self._sizes[caller] = len(ops)
            self._dead |= {each: None for each in group if self._is_private_with_uses(each, 0)}
            alive = (each for each in group if each not in self._dead)
            changed = [self._inline_calls_in(each, may_wait) for each in alive]
            if not any(changed):
                break

    def _inline_calls_in(self, caller: CallableLike, may_wait: bool) -> bool:
        """The last call goes first, so that splitting a block moves few ops."""
        changed = False
        may_wait &= self._is_private_with_uses(caller, 1)
        self._enqueue_calls(caller.walk(), caller, frozenset())
        while self._pending:
            call, site = self._pending.pop()
            if may_wait and self._moves[site.callee] >= _MAX_MOVES:
                self._waiting.add(caller)
            else:
                changed |= bool(apply_first([inline.configured(inliner=self, site=site)], call))
        return changed

    def inline(self, call: CallLike, rewriter: Rewriter, site: _CallSite) -> None:
        caller, callee, history = site
        if callee in history or callee in self._callees[callee] or caller in self._callees[callee]:
            raise Decline("the callee is recursive")
        if callee in self._cyclic and self._unrolled > MAX_COPIED_OPS:
            raise Decline(f"{MAX_COPIED_OPS:,} ops of recursive functions have been copied already")
        limit = self._threshold
        if limit is not None and 100 * self._sizes[callee] // self._sizes[caller] > limit:
            raise Decline(f"the callee has more than {limit}% of the caller's ops")
        is_last_use = self._is_private_with_uses(callee, 1)
        if self._sizes[callee] > MAX_COPIED_OPS and not is_last_use:
            raise Decline(f"the callee has more than {MAX_COPIED_OPS:,} ops, and other uses")
        inlined = inline_call(call, callee, rewriter, move=is_last_use)
        self._uses[callee] -= 1
        self._moves[caller] = max(self._moves[caller], self._moves[callee] + 1)
        self._sizes[caller] += len(inlined) - 2  # the call and the return are gone
        self._unrolled += len(inlined) if callee in self._cyclic else 0
        if is_last_use:
            self._dead[callee] = None
        else:
            self._uses.update(self._count_uses(inlined))
        self._enqueue_calls(inlined, caller, history | ({callee} & self._cyclic))

    def _enqueue_calls(
        self, ops: Iterable[Operation], caller: CallableLike, history: frozenset[Operation]
    ) -> None:
        calls = self._calls(ops).items()
        self._pending += [(call, _CallSite(caller, callee, history)) for call, callee in calls]

    def _calls(self, ops: Iterable[Operation]) -> dict[CallLike, CallableLike]:
        calls = (op for op in ops if isinstance(op, CallLike))
        return {call: callee for call in calls if (callee := self._symbols.callee(call))}

    def _count_uses(self, ops: Iterable[Operation]) -> Counter[Operation]:
        return Counter(symbol for op in ops for symbol in self._symbols.used_by(op))

    def _is_private_with_uses(self, callee: Operation, count: int) -> bool:
        return not is_public(callee) and self._uses[callee] == count


@pattern
def inline(call: CallLike, rewriter: Rewriter, inliner: Inliner, site: _CallSite) -> None:
    """func @f(%a) { A(%a); return %r }; call @f(%x) -> A(%x), and %r for the call's result"""
    inliner.inline(call, rewriter, site)

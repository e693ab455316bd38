"""Applies folds and patterns until none applies. What upstream prints depends on its order of
visits, so this driver keeps that order exactly.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from pyopt.ir import Attribute, Operation, Region, Value
from pyopt.ir.diagnostics import error_at
from pyopt.rewrite.apply import apply_first
from pyopt.rewrite.builder import Listener
from pyopt.rewrite.constants import ConstantPool
from pyopt.rewrite.folding import materialize, try_fold
from pyopt.rewrite.observers import current_observers
from pyopt.rewrite.patterns import Pattern, PatternSet
from pyopt.rewrite.regions import erase_unreachable_blocks, may_have_cycles, simplify_regions
from pyopt.rewrite.rewriter import Rewriter

_REWRITES_PER_OP = 1000  # far more than patterns need, unless they undo each other


class GreedyConfig(NamedTuple):
    top_down: bool = False
    max_iterations: int | None = 10
    max_rewrites: int | None = None  # in each iteration
    region_simplify: Literal["disabled", "normal", "aggressive"] = "aggressive"
    fold: bool = True
    share_constants: bool = True
    listener: Listener | None = None


def apply_greedily(
    root: Operation, patterns: Iterable[Pattern], config: GreedyConfig | None = None
) -> bool:
    """Rewrite the ops inside `root`, erasing dead ones on the way. Says whether that converged."""
    candidates = patterns if isinstance(patterns, PatternSet) else PatternSet(patterns)
    drivers = [_Driver(region, candidates, config or GreedyConfig()) for region in root.regions]
    return all([driver.run() for driver in drivers])  # noqa: C419 - every region must run


def apply_to_ops(
    ops: Sequence[Operation], patterns: PatternSet, config: GreedyConfig | None = None
) -> None:
    """Rewrite just these ops, the last one first, and those that the rewrites create."""
    if ops and (region := ops[0].parent_region):
        _RestrictedDriver(region, patterns, config or GreedyConfig()).run_on(ops)


def apply_around(ops: Sequence[Operation], patterns: PatternSet) -> None:
    """As `apply_to_ops`, and also whatever a rewrite touches, in the region that holds them all."""
    region = ops[0].parent_region if ops else None
    while region and not all(region.contains(op.block) for op in ops):
        region = region.parent.parent_region if region.parent else None
    if region:
        _Driver(region, patterns, GreedyConfig()).run_on(ops)


class _Driver(Listener):
    """Listens to its own rewriter, and so learns which ops deserve another look."""

    def __init__(self, region: Region, patterns: PatternSet, config: GreedyConfig) -> None:
        self.region = region
        self.patterns = patterns
        self.config = config
        self.rewriter = Rewriter(None, listener=self)
        self.worklist: dict[Operation, None] = {}  # a stack in which no op stands twice

    def run(self) -> bool:
        config, iterations = self.config, 0
        while config.max_iterations is None or iterations < config.max_iterations:
            iterations += 1
            cyclic = self._fill_worklist()
            changed = erase_unreachable_blocks(cyclic, self.rewriter)
            changed |= self._drain_worklist()
            if config.region_simplify != "disabled" and (changed or cyclic):
                aggressive = config.region_simplify == "aggressive"
                changed |= simplify_regions(self.region, self.rewriter, aggressive)
            if not changed:
                return True
        return False

    def run_on(self, ops: Sequence[Operation]) -> None:
        self.worklist = dict.fromkeys(ops)
        self._drain_worklist()

    def _fill_worklist(self) -> list[Region]:
        """Queue every op, and give the regions that may have cycles."""
        top_down, constants = self.config.top_down, ConstantPool(self.rewriter)
        walk = Operation.walk if top_down else Operation.walk_post_order
        ops = [op for block in self.region.blocks for outer in block for op in walk(outer)]
        worklist = self.worklist
        worklist.clear()
        for op in ops:
            if op.constant_value is None or not self.config.share_constants or constants.add(op):
                worklist[op] = None
                if not top_down and op.parent not in worklist:
                    self._enqueue(op)  # so its parents follow their first op, not their last
        if top_down:
            self.worklist = dict.fromkeys(reversed(worklist))
        regions = [self.region, *(region for op in ops for region in op.regions)]
        return [region for region in regions if may_have_cycles(region)]

    def _drain_worklist(self) -> bool:
        worklist, folds, limit = self.worklist, self.config.fold, self.config.max_rewrites
        changed, rewrites = False, 0
        patience = _REWRITES_PER_OP * (len(worklist) + 10)
        recent: deque[Pattern] = deque(maxlen=50)
        while worklist and rewrites != limit:
            op, _ = worklist.popitem()
            if op.is_dead():
                self.rewriter.erase(op)
                changed = True
            elif folds and (folded := try_fold(op)) and self._apply_fold(op, *folded):
                changed = True
            elif applied := self._rewrite(op):
                changed = True
                rewrites += 1
                recent.append(applied)
                if rewrites > patience:
                    names = ", ".join(sorted({pattern.name for pattern in recent}))
                    raise error_at(
                        op.location, f"rewriting does not end: it keeps applying {names}"
                    )
        return changed

    def _rewrite(self, op: Operation) -> Pattern | None:
        patterns = self.patterns.matching(type(op))
        if patterns and not current_observers():  # an observer wants every pattern's reason
            patterns = self.patterns.matching_op(op)
        return apply_first(patterns, op, self) if patterns else None

    def _apply_fold(self, op: Operation, name: str, items: Sequence[Value | Attribute]) -> bool:
        if not items:
            self.modified(op)
        elif values := materialize(items, op):
            Rewriter.at(op, self).replace_folded(op, values)
        else:
            return False
        for observer in current_observers():
            observer.applied(name, op)
        return True

    def _enqueue(self, op: Operation | None) -> None:
        """The op and then those around it, provided that it lies in the region."""
        lineage = []
        while op is not None and (block := op.block) and (region := block.region):
            lineage.append(op)
            if region is self.region:
                for each in lineage:
                    self.worklist[each] = None
                return
            op = region.parent

    def inserted(self, op: Operation) -> None:
        if self.config.listener:
            self.config.listener.inserted(op)
        self._enqueue(op)

    def modified(self, op: Operation) -> None:
        if self.config.listener:
            self.config.listener.modified(op)
        self._enqueue(op)

    def replacing(self, op: Operation, values: list[Value]) -> None:
        if self.config.listener:
            self.config.listener.replacing(op, values)

    def erasing(self, op: Operation) -> None:
        if self.config.listener:
            self.config.listener.erasing(op)
        for operand in op.operands:
            if operand.owner and _has_one_other_user_at_most(operand, op):
                self._enqueue(operand.owner)
        self.worklist.pop(op, None)


class _RestrictedDriver(_Driver):
    def run_on(self, ops: Sequence[Operation]) -> None:
        self._allowed = set(ops)
        super().run_on(ops)

    def _enqueue(self, op: Operation | None) -> None:
        if op in self._allowed:
            self.worklist[op] = None

    def inserted(self, op: Operation) -> None:
        self._allowed.add(op)
        super().inserted(op)


def _has_one_other_user_at_most(value: Value, leaving: Operation) -> bool:
    """If so, the value is about to be dead or to have one user, which many patterns wait for."""
    other = None
    for user, _ in reversed(value.use_set):
        if user is not leaving and user is not other:
            if other is not None:
                return False
            other = user
    return True

"""Checks that each pass keeps what every function computes, and finds the rewrite that does not."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import Context
from typing import NamedTuple

from pyopt.dialects import func
from pyopt.interpreter import Array, CannotRun, Comparison, Fault, RunError, Tolerance
from pyopt.interpreter.comparison import (
    MAX_STEPS,
    NOTHING_TO_COMPARE,
    are_comparable,
    count_defined,
    find_difference,
)
from pyopt.interpreter.machine import Machine
from pyopt.interpreter.sampling import first_sample, run_on
from pyopt.ir import Diagnostic, DiagnosticError, Operation
from pyopt.ir.diagnostics import report
from pyopt.ir.rounding import ceildiv
from pyopt.ir.symbols import is_private
from pyopt.ir.types import FunctionType
from pyopt.ir.verifier import verify
from pyopt.passes.base import Pass
from pyopt.passes.manager import Instrumentation
from pyopt.rewrite.observers import RewriteObserver, observing
from pyopt.runtime.functions import Outcome, functions_in

_CHECKS_PER_REPLAY = 32


class _Baseline(NamedTuple):
    type: FunctionType
    inputs: Sequence[Array]
    outcome: Outcome

    def rerun(self, function: func.Func) -> Outcome | Fault:
        return run_on(function, self.inputs, Machine(MAX_STEPS)).outcome


class SemanticsCheck(Instrumentation):
    """Fails the pass that changes a value. A function that it cannot check gets a warning.

    The run after one pass is the run before the next, so a function runs once for each pass.
    """

    def __init__(self, tolerance: Tolerance | None = None, seed: int = 0) -> None:
        self.tolerance = tolerance or Tolerance()
        self.seed = seed
        self.unchecked = 0  # how many warnings there have been
        self._has_passes = False
        self._baselines: dict[func.Func, _Baseline | None] = {}  # None once it has been given up

    @contextmanager
    def around_run(self, root: Operation) -> Iterator[None]:
        self._has_passes = False
        try:
            yield
            if self._has_passes and not self._baselines:
                self._warn(root, "nothing is checked: no pass ran on a 'func.func' with a body")
        finally:
            self._baselines.clear()

    @contextmanager
    def around_pass(self, step: Pass, op: Operation) -> Iterator[None]:
        # A kernel is checked through its callers, since it need not take just any arguments.
        functions = {k: f for k, f in functions_in(op).items() if func.KERNEL not in f.attributes}
        baselines = {name: self._baseline(name, each) for name, each in functions.items()}
        original = op.clone() if any(baselines.values()) else op
        self._has_passes = True
        yield
        remaining = functions_in(op)  # a private one may go: it counts only through its callers
        for name, function in functions.items():
            if name not in remaining and baselines[name] and not is_private(function):
                reason = f"the pass {step.name} leaves no 'func.func' of that name"
                self._give_up(name, function, reason)
        for name, function in remaining.items():
            baseline = baselines.get(name)
            if baseline and (difference := self._recheck(name, function, baseline, step)):
                with _standing_in(original, op):
                    culprit = _Replay(step, original, name, baseline, self.tolerance).search()
                message = f"the pass {step.name} changes what @{name} computes: {difference.reason}"
                notes = (*difference.notes, culprit or _no_culprit(function))
                raise DiagnosticError(Diagnostic("error", function.location, message, notes))

    def _recheck(
        self, name: str, function: func.Func, baseline: _Baseline, step: Pass
    ) -> Comparison | None:
        """The difference that the pass has made. Without one, this run is the next baseline."""
        if not are_comparable(baseline.type, function.function_type):
            self._give_up(name, function, f"the pass {step.name} changes its type")
            return None
        try:
            outcome = baseline.rerun(function)
        except CannotRun as error:
            self._give_up(name, function, f"it cannot be run after the pass {step.name}", error)
            return None
        if isinstance(outcome, Outcome):
            self._baselines[function] = _Baseline(function.function_type, baseline.inputs, outcome)
        return find_difference(baseline.outcome, outcome, self.tolerance)

    def _baseline(self, name: str, function: func.Func) -> _Baseline | None:
        if function not in self._baselines:
            try:
                inputs, outcome = first_sample(function, self.seed, MAX_STEPS)
                self._baselines[function] = _Baseline(function.function_type, inputs, outcome)
                if not count_defined(outcome) and not is_private(function):
                    # It is still run after each pass, which may make it fault.
                    self._warn(function, f"@{name} is not checked: {NOTHING_TO_COMPARE}")
            except CannotRun as error:
                self._give_up(name, function, "the interpreter cannot run it", error)
            except Fault as error:
                self._give_up(name, function, "it faults on every input that was tried", error)
        return self._baselines[function]

    def _give_up(
        self, name: str, function: func.Func, reason: str, cause: RunError | None = None
    ) -> None:
        self._baselines[function] = None
        self._warn(function, f"@{name} is not checked: {reason}", cause.notes if cause else ())

    def _warn(self, op: Operation, message: str, notes: tuple[Diagnostic, ...] = ()) -> None:
        self.unchecked += 1
        report(Diagnostic("warning", op.location, message, notes))


def _no_culprit(function: func.Func) -> Diagnostic:
    message = "no pattern or fold is to blame: the pass makes the change by other means"
    return Diagnostic("note", function.location, message)


@contextmanager
def _standing_in(substitute: Operation, op: Operation) -> Iterator[None]:
    """Put a copy in the place of a nested op, where it sees the same symbols."""
    if (block := op.block) is None:
        yield
        return
    block.insert(substitute, op)
    op.detach()
    try:
        yield
    finally:
        block.insert(op, substitute)
        substitute.detach()


class _Found(Exception):  # noqa: N818 - not an error
    """Ends a replay."""


class _Replay(RewriteObserver):
    """Runs a pass again on copies of its input, and the function between some of its rewrites."""

    def __init__(
        self, step: Pass, original: Operation, name: str, baseline: _Baseline, tolerance: Tolerance
    ) -> None:
        self.step = step
        self.original = original
        self.name = name
        self.baseline = baseline
        self.tolerance = tolerance
        self.copy = original
        self.checkpoints = range(0)
        self.rewrites: list[tuple[str, Operation]] = []

    def search(self) -> Diagnostic | None:
        """Each replay narrows the stretch of rewrites in which the values go wrong."""
        self._goes_wrong_at(range(0))
        first, last = 1, len(self.rewrites)
        total = last
        while stretch := last - first + 1:
            stride = ceildiv(stretch, _CHECKS_PER_REPLAY)
            if not self._goes_wrong_at(range(first + (stretch - 1) % stride, last + 1, stride)):
                return None
            last = len(self.rewrites)
            first = max(first, last - stride + 1)
            if stride == 1:
                pattern, op = self.rewrites[-1]
                where = f"on this '{op.name}' (rewrite {last} of {total})"
                message = f"the first rewrite to change a value is {pattern}, {where}"
                return Diagnostic("note", op.location, message)
        return None

    def _goes_wrong_at(self, checkpoints: range) -> bool:
        self.checkpoints, self.rewrites, self.copy = checkpoints, [], self.original.clone()
        try:
            with _standing_in(self.copy, self.original):
                Context().run(self._run_pass)  # where no other observer or handler hears of it
        except _Found:
            return True
        return False

    def _run_pass(self) -> None:
        with observing(self):
            self.step.run(self.copy)

    def applied(self, name: str, op: Operation) -> None:
        self.rewrites.append((name, op))
        if len(self.rewrites) in self.checkpoints and self._differs():
            raise _Found

    def _differs(self) -> bool:
        """Between two rewrites the IR need not be valid, and then there is no telling."""
        with suppress(DiagnosticError):
            if function := functions_in(self.copy).get(self.name):
                verify(function)
                outcome = self.baseline.rerun(function)
                return find_difference(self.baseline.outcome, outcome, self.tolerance) is not None
        return False

"""Whether compiled code computes what another function does."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from pyopt.dialects import func
from pyopt.interpreter import Comparison, Tolerance
from pyopt.interpreter.comparison import are_comparable, compare_runs
from pyopt.interpreter.machine import Machine
from pyopt.interpreter.sampling import Sample, likely_inputs, run_on, samples
from pyopt.native.calls import run_natively
from pyopt.native.program import Program
from pyopt.runtime.arguments import as_inputs
from pyopt.runtime.arrays import Array
from pyopt.runtime.errors import CannotRun, Fault
from pyopt.runtime.functions import Outcome
from pyopt.runtime.printing import Transcript

PATIENCE = 20_000
"""How many ops the interpreter may run on compiled code's behalf."""


def compare_natively(
    before: func.Func,
    after: func.Func,
    program_of: Callable[[func.Func], Program],
    *,
    inputs: Sequence[Any] | None = None,
    seed: int = 0,
    trials: int = 3,
    tolerance: Tolerance = Tolerance(),  # noqa: B008 - it is immutable
    max_steps: int = PATIENCE,
) -> Comparison:
    """`after` is compiled. So is `before`, unless the interpreter makes short work of it.

    Only the interpreter knows which elements are undefined, and so may differ.
    """
    if not are_comparable(before.function_type, after.function_type):
        types = f"'{before.function_type}' before and '{after.function_type}' after"
        return Comparison("unknown", f"its type is {types}")

    def run(function: func.Func, arrays: Sequence[Array]) -> Outcome | Fault:
        checked = as_inputs(function, [each.data for each in arrays])
        try:
            return run_natively(program_of(function), function, checked, Transcript())[0]
        except Fault as fault:
            return fault

    def compare(runs: Iterable[Sample]) -> Comparison:
        return compare_runs(runs, partial(run, after), trials, tolerance)

    given = None if inputs is None else as_inputs(before, inputs)
    program_of(after)  # what cannot be compiled is an error, and not for the handler below
    try:
        if given is None:
            return compare(samples(before, seed, max_steps, wanted=trials))
        return compare([run_on(before, given, Machine(max_steps))])
    except CannotRun:
        tried = likely_inputs(before, seed, max_steps, trials) if given is None else [given]
        return compare(Sample(each, run(before, each)) for each in tried)

"""Whether one function computes what another does.

The order matters: what is undefined before may be anything after, but not the other way round.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np

from pyopt.dialects import func
from pyopt.interpreter.functions import find_function
from pyopt.interpreter.machine import Machine
from pyopt.interpreter.sampling import Sample, run_on, samples
from pyopt.ir import Diagnostic, Operation, Type
from pyopt.ir.types import AnyMemRefType, AnyTensorType, FunctionType, RankedType, shape_of
from pyopt.runtime.arguments import as_inputs
from pyopt.runtime.arrays import Array, count_marked
from pyopt.runtime.dtypes import Data, widened
from pyopt.runtime.errors import Abort, CannotRun, Fault, RunError
from pyopt.runtime.functions import Outcome, choose_function, functions_in

F = TypeVar("F", bound=Any)

MAX_STEPS = 1_000_000
"""Random inputs can make a loop endless, so a comparison gives up after running this many ops."""


class Tolerance(NamedTuple):
    """Floats agree if `|after - before| <= atol + rtol * |before|`, or if both are NaN.

    The defaults are rtol 1e-3 and atol 1e-4, and 1e-2 for both in types narrower than f32.
    """

    rtol: float | None = None
    atol: float | None = None

    def bounds(self, narrow: bool = False) -> tuple[float, float]:
        rtol, atol = (1e-2, 1e-2) if narrow else (1e-3, 1e-4)
        return rtol if self.rtol is None else self.rtol, atol if self.atol is None else self.atol

    def agree(self, before: Data, after: Data) -> Data:
        if before.dtype.kind in "biuO":
            return np.asarray(before == after)
        rtol, atol = self.bounds(narrow=before.dtype.itemsize < 4)
        with np.errstate(all="ignore"):
            return np.asarray(np.isclose(widened(after), widened(before), rtol, atol, True))


class Comparison(NamedTuple):
    verdict: Literal["same", "different", "unknown"]
    reason: str = ""
    cause: RunError | None = None  # the fault or gap behind it
    inputs: Sequence[Array] = ()  # on which the two differ

    @property
    def notes(self) -> tuple[Diagnostic, ...]:
        return self.cause.notes if self.cause else ()

    def __str__(self) -> str:
        return "\n".join([f"{self.verdict}: {self.reason}", *map(str, self.notes)])


NOTHING_TO_COMPARE = "it returns, stores and prints no defined value"
MISSING = Comparison("unknown", "the second module does not define it")


def compare_modules(
    before: Operation, after: Operation, entry: str | None = None, **options: Any
) -> dict[str, Comparison]:
    """`compare_functions` by name: for the entry, or else `main`, or else every public function."""
    if not functions_in(before):
        find_function(before, entry)  # which says why there is none
    news = functions_in(after)
    return {
        name: compare_functions(old, news[name], **options) if name in news else MISSING
        for name, old in functions_to_compare(functions_in(before), entry).items()
    }


def functions_to_compare(functions: Mapping[str, F], entry: str | None) -> Mapping[str, F]:
    if entry is not None or "main" in functions or len(functions) < 2:
        chosen = choose_function(functions, entry)
        return {name: each for name, each in functions.items() if each is chosen}
    public = {name: each for name, each in functions.items() if each.sym_visibility != "private"}
    return public or functions


def compare_functions(
    before: func.Func,
    after: func.Func,
    *,
    inputs: Sequence[Any] | None = None,
    seed: int = 0,
    trials: int = 3,
    tolerance: Tolerance = Tolerance(),  # noqa: B008 - it is immutable
    max_steps: int | None = MAX_STEPS,
) -> Comparison:
    """Run both on these inputs, or on `trials` random ones on which the first does not fault."""
    if not are_comparable(before.function_type, after.function_type):
        types = f"'{before.function_type}' before and '{after.function_type}' after"
        return Comparison("unknown", f"its type is {types}")
    try:
        runs: Iterable[Sample] = (
            samples(before, seed, max_steps, wanted=trials)
            if inputs is None
            else [run_on(before, as_inputs(before, inputs), Machine(max_steps))]
        )
        return compare_runs(
            runs,
            lambda arrays: run_on(after, arrays, Machine(max_steps)).outcome,
            trials,
            tolerance,
        )
    except CannotRun as error:
        return Comparison("unknown", "the interpreter cannot run it", error)


def are_comparable(before: FunctionType, after: FunctionType) -> bool:
    """Whether they take and give the same at run time, though types were lowered or bufferized."""
    olds, news = (before.inputs, before.results), (after.inputs, after.results)
    return all(
        len(old) == len(new) and all(map(_stands_for, old, new))
        for old, new in zip(olds, news, strict=True)
    )


def _stands_for(old: Type, new: Type) -> bool:
    old, new = old.representation, new.representation
    if isinstance(old, AnyTensorType | AnyMemRefType) and isinstance(new, AnyMemRefType):
        is_alike = isinstance(old, RankedType) == isinstance(new, RankedType)
        return is_alike and (shape_of(old), old.element) == (shape_of(new), new.element)
    return old is new


def compare_runs(
    runs: Iterable[Sample],
    run_after: Callable[[Sequence[Array]], Outcome | Fault],
    trials: int,
    tolerance: Tolerance,
) -> Comparison:
    agreed = elements = undefined = 0
    first_fault, has_ended = None, False
    for inputs, old in runs:
        if isinstance(old, Outcome | Abort):
            difference = find_difference(old, run_after(inputs), tolerance)
            if difference:
                return difference._replace(inputs=inputs)
        if isinstance(old, Fault):
            first_fault = first_fault or old
            continue
        elements += (defined := count_defined(old))
        undefined += sum(array.count_undefined() for _, array in _parts(old))
        agreed += bool(defined)
        has_ended = True
        if agreed == trials:
            break
    if not has_ended:
        reason = "the first one faults on every input that was tried"
        return Comparison("unknown", reason, first_fault)
    if not agreed:
        return Comparison("unknown", NOTHING_TO_COMPARE)
    reason = f"{_count(elements, 'element')} in {_count(agreed, 'run')}"
    return Comparison("same", reason + f", leaving out {undefined} undefined" * bool(undefined))


def count_defined(outcome: Outcome) -> int:
    """The elements that a comparison can hold another run to."""
    return sum(array.data.size - array.count_undefined() for _, array in _parts(outcome))


def find_difference(
    before: Outcome | Abort, after: Outcome | Fault, tolerance: Tolerance
) -> Comparison | None:
    """The first thing in which two runs on the same inputs differ."""
    if isinstance(before, Abort):
        if isinstance(after, Fault):
            return None
        return Comparison("different", "an assertion fails before, but not after", before)
    if isinstance(after, Fault):
        return Comparison("different", "it runs to its end before, but faults after", after)
    for kind in sorted({*before.printed, *after.printed}):
        was, now = (_count_printed(each, kind) for each in (before, after))
        if was != now:
            return Comparison("different", f"it prints {was} {kind} before, and {now} after")
    news = dict(_parts(after))
    for name, old in _parts(before):
        if name not in news:
            return Comparison("different", f"{name} is freed after, but not before")
        if reason := _first_difference(name, old, news[name], tolerance):
            return Comparison("different", reason)
    return None


def _count_printed(outcome: Outcome, kind: str) -> int:
    return outcome.printed[kind].data.size if kind in outcome.printed else 0


def _parts(outcome: Outcome) -> Iterator[tuple[str, Array]]:
    yield from ((f"result {position}", each) for position, each in enumerate(outcome.results))
    yield from ((f"argument {position}", each) for position, each in outcome.memrefs.items())
    yield from ((f"the list of {kind} printed", each) for kind, each in outcome.printed.items())


def _first_difference(name: str, old: Array, new: Array, tolerance: Tolerance) -> str | None:
    if old.shape != new.shape:
        return f"{name} has the shape {list(old.shape)} before, and {list(new.shape)} after"
    was, now = old.compacted(), new.compacted()
    differs = np.asarray(~was.mask & (now.mask | ~tolerance.agree(was.data, now.data)))
    if not differs.any():
        return None
    position = tuple(map(int, np.unravel_index(differs.argmax(), differs.shape)))
    became = "undefined" if new.mask[position] else str(new.data[position])
    values = f"is {old.data[position]!s} before, and {became} after"
    if not position:
        return f"{name} {values}"
    count = count_marked(np.broadcast_to(differs, old.shape))
    return f"{name} at {list(position)} {values} ({count} of {old.data.size} differ)"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"

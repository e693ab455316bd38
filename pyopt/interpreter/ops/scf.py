"""The scf dialect. Parallel loops run in order."""

from collections.abc import Iterator

import numpy as np

from pyopt.dialects import scf, tensor
from pyopt.interpreter.indexing import points
from pyopt.interpreter.machine import Datum, Frame, runs
from pyopt.interpreter.ops.tensor import placed_slice
from pyopt.ir.types import IntegerOrIndexType, to_signed, to_unsigned
from pyopt.runtime.arrays import Array, Draft
from pyopt.runtime.dtypes import dtype_of
from pyopt.runtime.errors import CannotRun, Fault, RunError

GREATEST_INDEX = 2**63 - 1


@runs
def _if(op: scf.If, frame: Frame) -> list[Datum]:
    region = op.then_region if frame.integer(op.condition) else op.else_region
    return frame.run_region(region) if region.blocks else []


@runs
def _index_switch(op: scf.IndexSwitch, frame: Frame) -> list[Datum]:
    return frame.run_region(op.region_for(frame.integer(op.selector)))


@runs
def _execute_region(op: scf.ExecuteRegion, frame: Frame) -> list[Datum]:
    return frame.run_region(op.region)


def _steps(
    lower: int, upper: int, step: int, frame: Frame, greatest: int = GREATEST_INDEX
) -> range:
    frame.require(step > 0, step, 1, "has the step {actual}, which is not positive")
    return counts_of_loop(lower, upper, step, greatest)


def counts_of_loop(lower: int, upper: int, step: int, greatest: int = GREATEST_INDEX) -> range:
    """A compiled loop ends when its counter reaches the bound, so that last step must not wrap."""
    counts = range(lower, upper, step)
    if counts and counts[-1] + step > greatest:
        raise Fault(f"has a counter that overflows: it steps by {step} from {counts[-1]}")
    return counts


@runs
def _for(op: scf.For, frame: Frame) -> list[Datum]:
    type, carried = op.step.type, frame.all(op.inits)
    assert isinstance(type, IntegerOrIndexType)
    read = to_unsigned if op.is_unsigned else to_signed
    lower, upper, step = (read(frame.integer(each), type.width) for each in op.operands[:3])
    greatest = (1 << type.width if op.is_unsigned else 1 << type.width >> 1) - 1
    for count in _steps(lower, upper, step, frame, greatest):
        counter = Array(np.asarray(type.wrap(count), dtype_of(type)))
        carried = frame.run_region(op.region, [counter, *carried])
    return carried


@runs
def _while(op: scf.While, frame: Frame) -> list[Datum]:
    carried = frame.all(op.inits)
    while True:
        goes_on, *carried = frame.run_region(op.before, carried)
        if not goes_on.defined():
            return carried
        carried = frame.run_region(op.after, carried)


def _iterations(op: scf.Parallel | scf.Forall, frame: Frame) -> Iterator[list[Array]]:
    bounds = zip(*map(frame.integers, (op.lower_bounds, op.upper_bounds, op.steps)), strict=True)
    for point in points([_steps(lower, upper, step, frame) for lower, upper, step in bounds]):
        yield [Array.of_indices(count) for count in point]


@runs
def _parallel(op: scf.Parallel, frame: Frame) -> list[Datum]:
    totals = frame.all(op.inits)
    for point in _iterations(op, frame):
        terms = zip(
            op.terminator.reductions, totals, frame.run_region(op.region, point), strict=True
        )
        totals = [frame.run_region(combine, [total, term])[0] for combine, total, term in terms]
    return totals


@runs
def _forall(op: scf.Forall, frame: Frame) -> list[Array]:
    """Every iteration sees the outputs as they were before the loop."""
    inits = frame.all(op.inits)
    drafts = [Draft(init) for init in inits]
    for point in _iterations(op, frame):
        frame.run_block(op.body, [*point, *inits])
        for insertion in op.terminator.body:
            try:
                if not isinstance(insertion, tensor.ParallelInsertSlice):
                    raise CannotRun("the interpreter does not know this op")
                if placed := placed_slice(insertion, frame):
                    part, where = placed
                    drafts[insertion.dest.index - op.rank][where] = part
            except RunError as error:
                raise error.at(insertion) from None
    return [draft.finish() for draft in drafts]

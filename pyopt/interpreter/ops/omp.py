"""The omp dialect. Every team has just one thread, as OpenMP allows."""

import numpy as np

from pyopt.dialects import omp
from pyopt.interpreter.indexing import points
from pyopt.interpreter.machine import Frame, runs
from pyopt.interpreter.ops.llvm import read, stack_slots, write
from pyopt.ir import Value
from pyopt.ir.types import IntegerOrIndexType, to_signed
from pyopt.runtime.arrays import Array
from pyopt.runtime.dtypes import dtype_of
from pyopt.runtime.errors import CannotRun, Fault


def _check_clauses(op: omp.Construct) -> None:
    if unknown := op.unknown_clauses:
        raise CannotRun(f"the interpreter does not know the clause of '{unknown[0]}'")


@runs
def _parallel(op: omp.Parallel, frame: Frame) -> None:
    _check_clauses(op)
    frame.run_region(op.region)


@runs
def _share(op: omp.WsLoop, frame: Frame) -> None:
    _check_clauses(op)
    reductions = []
    variables = zip(op.reduction_vars, op.region.entry.arguments, strict=True)
    for name, (shared, private) in zip(op.reduction_syms or (), variables, strict=True):
        declared, total = frame.machine.lookup(op, name), frame.buffer(shared)
        assert isinstance(declared, omp.DeclareReduction)
        frame.values[private] = part = stack_slots(declared.type, 1)
        write(part, declared.type, *frame.run_region(declared.init, [read(total, declared.type)]))
        reductions.append((declared, total, part))
    frame.run(op.region.entry.terminator)
    for declared, total, part in reductions:
        terms = read(total, declared.type), read(part, declared.type)
        write(total, declared.type, *frame.run_region(declared.combiner, terms))


@runs
def _loop_nest(op: omp.LoopNest, frame: Frame) -> None:
    types = op.region.entry.argument_types
    for point in points([_counts(bounds, op.is_inclusive, frame) for bounds in op.ranges]):
        pairs = zip(point, types, strict=True)
        frame.run_region(op.region, [Array(np.asarray(n).astype(dtype_of(t))) for n, t in pairs])


def _counts(bounds: list[Value], is_inclusive: bool, frame: Frame) -> range:
    type = bounds[0].type
    assert isinstance(type, IntegerOrIndexType)
    lower, upper, step = (to_signed(frame.integer(each), type.width) for each in bounds)
    if not step:
        raise Fault("has the step 0")
    return range(lower, upper + is_inclusive * (1 if step > 0 else -1), step)

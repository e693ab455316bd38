"""The index dialect, on a machine of 64 bits."""

import numpy as np

from pyopt.dialects import arith, index
from pyopt.dialects.index.counterparts import COUNTERPARTS
from pyopt.interpreter.elementwise import SIGNED, UNSIGNED, define_kernels
from pyopt.interpreter.machine import Frame, runs, runs_lanewise
from pyopt.ir import Block
from pyopt.runtime.arrays import Array
from pyopt.runtime.constants import constant
from pyopt.runtime.errors import Fault


@runs
def _constant(op: index.Constant | index.BoolConstant, frame: Frame) -> Array:
    return constant(op.constant_value, op.result.type)


@runs
def _size_of(op: index.SizeOf, frame: Frame) -> Array:
    return Array.of_indices(64)


@runs_lanewise
def _as_arith(op: index.Binary | index.Cmp, frame: Frame) -> Array:
    lhs, rhs = Block(op.operand_types).arguments
    twin = (
        arith.CmpI.create(op.predicate, lhs, rhs)
        if isinstance(op, index.Cmp)
        else COUNTERPARTS[type(op)].create(lhs, rhs)
    )
    try:
        return frame.compute(twin, {lhs: frame[op.lhs], rhs: frame[op.rhs]})
    except Fault as fault:
        raise Fault(fault.message) from None  # to be blamed on this op, not its twin


define_kernels({index.CastS: np.asarray}, SIGNED)
define_kernels({index.CastU: np.asarray}, UNSIGNED)

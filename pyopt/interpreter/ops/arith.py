"""The arith dialect."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyopt.dialects import arith
from pyopt.dialects.arith.arithmetic import Wrapping
from pyopt.interpreter.elementwise import (
    AS_STORED,
    SIGNED,
    UNSIGNED,
    Reading,
    apply_kernel,
    define_kernel,
    define_kernels,
    element_width,
    kernel,
    same_shaped_operands,
)
from pyopt.interpreter.machine import Datum, Frame, define, runs, runs_lanewise
from pyopt.ir import Operation
from pyopt.ir.types import element_type, i1
from pyopt.runtime.arrays import Array, either, select
from pyopt.runtime.constants import constant
from pyopt.runtime.dtypes import Data, convert, from_bits, signed, to_bits, unsigned
from pyopt.runtime.errors import Fault

Binary = Callable[[Data, Data], Data]


@runs
def _constant(op: arith.Constant, frame: Frame) -> Array:
    return constant(op.value, op.result.type)


# Integers.


def _exactly(data: Data, width: int) -> Data:
    """In a dtype in which sums, products and shifts of `width` bits do not wrap."""
    return data.astype(np.int64 if width < 32 else object)


def _overflows(op: Wrapping | arith.TruncI, compute: Any, *operands: Data) -> Data | None:
    """Where the op breaks a promise of its `nsw` and `nuw` flags."""
    width, result_width = element_width(op.operands[0]), element_width(op.result)
    broken = []
    for flag in op.overflow.words:
        read = signed if flag == "nsw" else unsigned
        exact = compute(*(_exactly(read(operand, width), width) for operand in operands))
        broken.append(exact != _exactly(read(exact, result_width), width))
    return either(broken)


def _wrapping(compute: Binary) -> Callable[..., Array]:
    return lambda op, lhs, rhs: Array(compute(lhs, rhs), _overflows(op, compute, lhs, rhs))


define_kernel(arith.AddI, _wrapping(np.add))
define_kernel(arith.SubI, _wrapping(np.subtract))
define_kernel(arith.MulI, _wrapping(np.multiply))
define_kernels({arith.AndI: np.bitwise_and, arith.OrI: np.bitwise_or}, AS_STORED)
define_kernels({arith.XOrI: np.bitwise_xor}, AS_STORED)
define_kernels({arith.MaxSI: np.maximum, arith.MinSI: np.minimum}, SIGNED)
define_kernels({arith.MaxUI: np.maximum, arith.MinUI: np.minimum}, UNSIGNED)


def _shift(op: Any, value: Data, amount: Data) -> Array:
    width = element_width(op.lhs)
    too_far = unsigned(amount, width) >= width
    amount = np.where(too_far, 0, amount)
    if isinstance(op, arith.ShLI):
        shifted, broken = value << amount, _overflows(op, np.left_shift, value, amount)
    else:
        shifted = value >> amount
        broken = shifted << amount != value if op.is_exact else None
    return Array(shifted, either([too_far, broken]))


define_kernel(arith.ShLI | arith.ShRUI, _shift, UNSIGNED)
define_kernel(arith.ShRSI, _shift, SIGNED)


def _remainder(lhs: Data, rhs: Data) -> Data:
    """With the sign of the dividend, where NumPy's has that of the divisor."""
    floored = lhs % rhs
    return np.where((floored != 0) & ((lhs < 0) != (rhs < 0)), floored - rhs, floored)


def _quotient(lhs: Data, rhs: Data) -> Data:
    return np.asarray((lhs - _remainder(lhs, rhs)) // rhs)


def _ceiling(lhs: Data, rhs: Data) -> Data:
    return np.where(lhs % rhs != 0, lhs // rhs + 1, lhs // rhs)


def _define_division(kind: type[Operation], divide: Binary, reading: Reading) -> None:
    can_overflow = reading is SIGNED and divide is not _remainder

    def compute(op: Operation, lhs: Data, rhs: Data) -> Array:
        rhs = np.where(rhs == 0, 1, rhs)  # only where it is undefined, and so is the result
        return Array(divide(lhs, rhs), lhs % rhs != 0 if getattr(op, "is_exact", False) else None)

    def run(op: Operation, frame: Frame) -> list[Array]:
        lhs, rhs = operands = same_shaped_operands(op, frame)
        if np.any((rhs.data == 0) & ~rhs.mask):
            raise Fault("divides by zero")
        if can_overflow:
            width = element_width(op.operands[0])
            is_lowest = signed(lhs.data, width) == -(1 << width >> 1)
            if np.any(is_lowest & (signed(rhs.data, width) == -1) & ~lhs.mask & ~rhs.mask):
                raise Fault("overflows: it divides the lowest integer by -1")
        return apply_kernel(op, compute, reading, operands)

    define(kind, run, lanewise=True)


_define_division(arith.DivSI, _quotient, SIGNED)
_define_division(arith.DivUI, np.floor_divide, UNSIGNED)
_define_division(arith.FloorDivSI, np.floor_divide, SIGNED)
_define_division(arith.CeilDivSI, _ceiling, SIGNED)
_define_division(arith.CeilDivUI, _ceiling, UNSIGNED)
_define_division(arith.RemSI, _remainder, SIGNED)
_define_division(arith.RemUI, np.remainder, UNSIGNED)


@kernel(UNSIGNED)
def _add_with_carry(op: arith.AddUIExtended, lhs: Data, rhs: Data) -> tuple[Data, Data]:
    total = unsigned(lhs + rhs, element_width(op.operands[0]))
    return total, total < lhs


def _full_product(op: Operation, lhs: Data, rhs: Data) -> tuple[Data, Data]:
    width = element_width(op.operands[0])
    product = _exactly(lhs, width) * _exactly(rhs, width)
    return product, product >> width


define_kernel(arith.MulSIExtended, _full_product, SIGNED)
define_kernel(arith.MulUIExtended, _full_product, UNSIGNED)


# Floats.


def _preferring_zero(pick: Binary, negative: bool) -> Binary:
    """NumPy's minimum and maximum take the two zeros for equal, where MLIR has -0.0 < 0.0."""

    def choose(lhs: Data, rhs: Data) -> Data:
        return np.where(lhs == rhs, np.where(np.signbit(lhs) == negative, lhs, rhs), pick(lhs, rhs))

    return choose


def _ignoring_nan(pick: Binary) -> Binary:
    """NumPy's `fmin` and `fmax` may let a signalling NaN through."""
    return lambda lhs, rhs: np.where(
        np.isnan(lhs), rhs, np.where(np.isnan(rhs), lhs, pick(lhs, rhs))
    )


define_kernels(
    {
        arith.NegF: np.negative,
        arith.AddF: np.add,
        arith.SubF: np.subtract,
        arith.MulF: np.multiply,
        arith.DivF: np.divide,
        arith.RemF: np.fmod,
        arith.MaximumF: _preferring_zero(np.maximum, negative=False),
        arith.MinimumF: _preferring_zero(np.minimum, negative=True),
        arith.MaxNumF: _ignoring_nan(_preferring_zero(np.maximum, negative=False)),
        arith.MinNumF: _ignoring_nan(_preferring_zero(np.minimum, negative=True)),
    }
)


# Comparisons.

_RELATIONS: dict[str, Binary] = {
    "eq": np.equal,
    "ne": np.not_equal,
    "lt": np.less,
    "le": np.less_equal,
    "gt": np.greater,
    "ge": np.greater_equal,
}


@kernel(AS_STORED)
def _compare_integers(op: arith.CmpI, lhs: Data, rhs: Data) -> Data:
    read = unsigned if op.predicate.startswith("u") else signed
    width = element_width(op.lhs)
    return _RELATIONS[op.predicate[-2:]](read(lhs, width), read(rhs, width))


@kernel()
def _compare_floats(op: arith.CmpF, lhs: Data, rhs: Data) -> Any:
    unordered = np.isnan(lhs) | np.isnan(rhs)
    match op.predicate:
        case "false" | "true":
            return np.full_like(unordered, op.predicate == "true")
        case "ord" | "uno":
            return unordered == (op.predicate == "uno")
    related = _RELATIONS[op.predicate[1:]](lhs, rhs)
    return related | unordered if op.predicate.startswith("u") else related & ~unordered


@runs_lanewise
def _select(op: arith.Select, frame: Frame) -> Datum:
    """What is not chosen does not matter, even if it is undefined."""
    condition, if_true, if_false = frame.all(op.operands)
    if op.condition.type is not i1:
        same_shaped_operands(op, frame)
    elif not isinstance(if_true, Array) or not (condition.shape or condition.mask):
        chosen: Datum = if_true if condition.defined() else if_false
        return chosen
    elif if_true.shape != if_false.shape and op.result.type is not element_type(op.result.type):
        condition.defined()  # the result would not even have a shape
    picked = select(condition.data, if_true, if_false)
    return Array(picked.data, either([condition.undefined, picked.undefined]))


# Casts. Reading the operand and converting the result is all that most of them take.

define_kernels({arith.ExtSI | arith.IndexCast | arith.SIToFP | arith.ExtF: np.asarray}, SIGNED)
define_kernels({arith.ExtUI | arith.IndexCastUI | arith.UIToFP: np.asarray}, UNSIGNED)


@kernel()
def _truncate_integer(op: arith.TruncI, value: Data) -> Array:
    return Array(value, _overflows(op, np.asarray, value))


@kernel()
def _truncate_float(op: arith.TruncF, value: Data) -> Data:
    nearest = convert(value, op.result_element)
    if op.rounding_mode in (None, "to_nearest_even"):
        return nearest
    got = nearest.astype(value.dtype)
    direction = convert(np.where(value > got, np.inf, -np.inf), op.result_element)
    other = np.nextafter(nearest, direction)
    alternative = other.astype(value.dtype)
    is_tie = abs(value - got) == abs(value - alternative)
    is_wrong = {
        "downward": got > value,
        "upward": got < value,
        "toward_zero": abs(got) > abs(value),
        "to_nearest_away": is_tie & (abs(got) < abs(value)),
    }
    return np.where(is_wrong[str(op.rounding_mode)], other, nearest)


@kernel()
def _float_to_integer(op: arith.FPToSI | arith.FPToUI, value: Data) -> Array:
    width, is_signed = op.result_element.width, isinstance(op, arith.FPToSI)
    limit = np.ldexp(1.0, width - is_signed)
    whole = np.trunc(value.astype(np.float64))
    fits = np.isfinite(whole) & (whole >= (-limit if is_signed else 0)) & (whole < limit)
    whole = np.where(fits, whole, 0)
    if width > 64:
        return Array(np.vectorize(int, [object])(whole), ~fits)
    return Array(whole.astype(np.int64 if is_signed else np.uint64), ~fits)


@kernel(AS_STORED)
def _bitcast(op: arith.Bitcast, value: Data) -> Data:
    return from_bits(to_bits(value, op.source_element), op.result_element)

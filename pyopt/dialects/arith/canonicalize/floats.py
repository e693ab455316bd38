"""Float arithmetic. An identity is here only if it holds for signed zeros, infinities and NaN."""

import math
import operator
from functools import partial

from pyopt.dialects import arith
from pyopt.dialects.arith import float_arithmetic as ieee
from pyopt.dialects.arith.families import FloatBinary
from pyopt.dialects.arith.folding import Evaluator, evaluate, float_format, is_float
from pyopt.rewrite import Folded, PatternSet, Replacement, Rewriter, fold, producer

patterns = PatternSet()

_Bound = arith.MaximumF | arith.MinimumF | arith.MaxNumF | arith.MinNumF
_Arithmetic = arith.AddF | arith.SubF | arith.MulF | arith.DivF | arith.RemF | _Bound

_NEUTRAL: dict[type[FloatBinary], float] = {
    arith.AddF: -0.0,
    arith.SubF: 0.0,
    arith.MulF: 1.0,
    arith.DivF: 1.0,
    arith.MaximumF: -math.inf,
    arith.MinimumF: math.inf,
    arith.MaxNumF: math.nan,
    arith.MinNumF: math.nan,
}

_MEANINGS: dict[type[FloatBinary], Evaluator] = {
    arith.AddF: partial(ieee.compute, operator.add),
    arith.SubF: partial(ieee.compute, operator.sub),
    arith.MulF: partial(ieee.compute, operator.mul),
    arith.DivF: partial(ieee.compute, ieee.divide),
    arith.RemF: partial(ieee.compute, ieee.remainder),
    arith.MaximumF: partial(ieee.extreme, max, True),
    arith.MinimumF: partial(ieee.extreme, min, True),
    arith.MaxNumF: partial(ieee.extreme, max, False),
    arith.MinNumF: partial(ieee.extreme, min, False),
}


@fold
def float_bound_by_itself(op: _Bound) -> Folded:
    """max(x, x) -> x"""
    return op.lhs if op.lhs is op.rhs else None


@fold
def neutral_float(op: _Arithmetic) -> Folded:
    """x + -0.0 -> x, x * 1.0 -> x, and so on."""
    neutral = _NEUTRAL.get(type(op))
    return op.lhs if neutral is not None and is_float(op.rhs, neutral) else None


@fold
def fast_multiply_by_zero(op: arith.MulF) -> Folded:
    """x * 0.0 -> 0.0, if flags rule out NaN and the sign of zero."""
    if not {"nnan", "nsz"}.issubset(op.fastmath.words):
        return None
    return op.rhs if is_float(op.rhs, 0.0) or is_float(op.rhs, -0.0) else None


@fold
def float_constants(op: _Arithmetic) -> Folded:
    if op.lhs.constant is None and op.rhs.constant is None:
        return None
    return evaluate(op, partial(_MEANINGS[type(op)], float_format(op.result)))


@fold
def negate_twice(op: arith.NegF) -> Folded:
    """--x -> x"""
    inner = op.operand.defined_by(arith.NegF)
    return inner.operand if inner else None


@fold
def negate_constant(op: arith.NegF) -> Folded:
    return evaluate(op, partial(ieee.negate, float_format(op.result)))


@patterns.add
def cancel_negations(op: arith.MulF | arith.DivF, rewriter: Rewriter) -> Replacement:
    """-a * -b -> a * b"""
    lhs, rhs = producer(op.lhs, arith.NegF), producer(op.rhs, arith.NegF)
    return op.create(lhs.operand, rhs.operand, fastmath=op.fastmath)

"""Choices that are already made, or that logic can make."""

from pyopt.dialects import arith
from pyopt.dialects.arith.folding import as_complement, is_integer
from pyopt.dialects.ub import POISON
from pyopt.ir.attributes import FALSE, TRUE
from pyopt.ir.constraints import SIGNLESS_INTEGER
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import i1
from pyopt.rewrite import Decline, Folded, PatternSet, Replacement, Rewriter, fold

patterns = PatternSet()


@fold
def select_known(op: arith.Select) -> Folded:
    """c ? x : x -> x, true ? x : y -> x, and c ? x : poison -> x"""
    if op.true_value is op.false_value or is_integer(op.condition, 1):
        return op.true_value
    if is_integer(op.condition, 0) or op.true_value.constant is POISON:
        return op.false_value
    return op.true_value if op.false_value.constant is POISON else None


@fold
def select_condition(op: arith.Select) -> Folded:
    """c ? true : false -> c"""
    is_identity = op.true_value.constant is TRUE and op.false_value.constant is FALSE
    return op.condition if is_identity else None


@fold
def select_among_compared(op: arith.Select) -> Folded:
    """a == b ? a : b -> b"""
    comparison = op.condition.defined_by(arith.CmpI)
    if not comparison or set(comparison.operands) != {op.true_value, op.false_value}:
        return None
    return {"eq": op.false_value, "ne": op.true_value}.get(comparison.predicate)


@fold
def select_constant_elements(op: arith.Select) -> Folded:
    condition, first, second = (operand.constant for operand in op.operands)
    if not (
        isinstance(condition, DenseElementsAttr)
        and isinstance(first, DenseElementsAttr)
        and isinstance(second, DenseElementsAttr)
    ):
        return None
    chosen = ((first if bit else second).element(i) for i, bit in enumerate(condition.numbers()))
    return DenseElementsAttr.of(first.type, chosen)


@patterns.add
def select_twice(op: arith.Select, rewriter: Rewriter) -> Replacement:
    """c ? a : (c ? b : d) -> c ? a : d, and likewise in the other branch."""
    condition, first, second = op.operands
    if (inner := second.defined_by(arith.Select)) and inner.condition is condition:
        return op.create(condition, first, inner.false_value)
    if (inner := first.defined_by(arith.Select)) and inner.condition is condition:
        return op.create(condition, inner.true_value, second)
    raise Decline("neither branch is a select on the same condition")


@patterns.add
def select_on_negation(op: arith.Select, rewriter: Rewriter) -> Replacement:
    """!c ? a : b -> c ? b : a"""
    if not (negation := as_complement(op.condition)):
        raise Decline("the condition is not a negation")
    return op.create(negation.lhs, op.false_value, op.true_value)


@patterns.add
def select_one_or_zero(op: arith.Select, rewriter: Rewriter) -> Replacement:
    """c ? 1 : 0 -> extui(c), and c ? 0 : 1 -> extui(!c)"""
    type, bit = op.result.type, op.condition
    if not SIGNLESS_INTEGER.accepts(type):
        raise Decline("the result is not a scalar integer")
    if is_integer(op.true_value, 0) and is_integer(op.false_value, 1):
        bit = rewriter.emit(arith.XOrI.create(bit, rewriter.constant(TRUE)))
    elif not (is_integer(op.true_value, 1) and is_integer(op.false_value, 0)):
        raise Decline("the choice is not between 1 and 0")
    return bit if type is i1 else arith.ExtUI.create(bit, type)

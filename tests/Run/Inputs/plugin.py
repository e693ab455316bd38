"""A wrong pattern, a wrong pass without patterns, and an op that says how it runs."""

from pyopt.dialects import arith, canonical_patterns
from pyopt.interpreter import kernel
from pyopt.ir import Operation
from pyopt.ir.fields import Operand, Result
from pyopt.passes import Pass
from pyopt.rewrite import apply_greedily, pattern


@pattern
def subtraction_is_addition(op: arith.SubI, rewriter):
    return arith.AddI.create(op.rhs, op.lhs)


class WrongPattern(Pass, name="wrong-pattern"):
    """Canonicalizes, with one pattern too many."""

    def run(self, root):
        apply_greedily(root, [*canonical_patterns(), subtraction_is_addition])


class WrongEdit(Pass, name="wrong-edit"):
    """Swaps the operands of every subtraction."""

    def run(self, root):
        for op in root.walk(arith.SubI):
            op.set_operands(op.operands[::-1])


class Twice(Operation, name="toy.twice"):
    source = Operand()
    result = Result()


@kernel()
def twice(op: Twice, numbers):
    return numbers + numbers

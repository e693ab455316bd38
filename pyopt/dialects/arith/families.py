"""The families of elementwise ops: unary, binary, with fast-math flags. math uses them too."""

from collections.abc import Sequence

from pyopt.dialects.arith.options import FAST_MATH, FAST_MATH_CLAUSE, FAST_MATH_FLAGS
from pyopt.ir import Effect, Operation
from pyopt.ir.constraints import FLOAT, I1, INDEX, SIGNLESS_INTEGER
from pyopt.ir.fields import Operand, Property, Result
from pyopt.ir.traits import Trait, elementwise
from pyopt.ir.type_rules import inference_error, same_operands_and_result_type
from pyopt.syntax import CustomOp

BOOL_LIKE = I1.like("bool-like")
INTEGER_LIKE = (SIGNLESS_INTEGER | INDEX).like("signless-integer-like")
FLOAT_LIKE = FLOAT.like("floating-point-like")


def has_type_of_first_operand(op: Operation) -> None:
    if op.result.type is not (inferred := op.operands[0].type):
        raise inference_error(op, [inferred])


ONE_TYPE: Sequence[Trait] = (same_operands_and_result_type, elementwise, has_type_of_first_operand)
GIVES_BOOLEANS = "result type has i1 element type and same shape as operands"


class Computation(CustomOp):
    """A function of its operands, element by element."""

    effects = Effect.NONE
    traits = ONE_TYPE


class WithFastMath(Computation):
    fastmath = Property(FAST_MATH_FLAGS, default=FAST_MATH())


class UnaryForm(Computation):
    """`%r = op %a : type`"""

    syntax = "$operand attr-dict `:` type($result)"

    operand = Operand()
    result = Result()


class BinaryForm(Computation):
    """`%r = op %a, %b : type`"""

    syntax = "$lhs `,` $rhs attr-dict `:` type($result)"

    lhs = Operand()
    rhs = Operand()
    result = Result()


class IntegerUnary(UnaryForm):
    operand = Operand(INTEGER_LIKE)
    result = Result(INTEGER_LIKE)


class IntegerBinary(BinaryForm):
    lhs = Operand(INTEGER_LIKE)
    rhs = Operand(INTEGER_LIKE)
    result = Result(INTEGER_LIKE)


class FloatUnary(UnaryForm, WithFastMath):
    syntax = f"$operand {FAST_MATH_CLAUSE} attr-dict `:` type($result)"

    operand = Operand(FLOAT_LIKE)
    result = Result(FLOAT_LIKE)


class FloatBinary(BinaryForm, WithFastMath):
    syntax = f"$lhs `,` $rhs {FAST_MATH_CLAUSE} attr-dict `:` type($result)"

    lhs = Operand(FLOAT_LIKE)
    rhs = Operand(FLOAT_LIKE)
    result = Result(FLOAT_LIKE)

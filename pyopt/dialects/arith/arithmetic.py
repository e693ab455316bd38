"""Arithmetic on integers and on floats."""

from collections.abc import Sequence

from pyopt.dialects.arith.families import (
    BOOL_LIKE,
    INTEGER_LIKE,
    Computation,
    FloatBinary,
    FloatUnary,
    IntegerBinary,
)
from pyopt.dialects.arith.options import OVERFLOW, OVERFLOW_CLAUSE, OVERFLOW_FLAGS
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.fields import Flag, Operand, Property, Result
from pyopt.ir.traits import elementwise
from pyopt.ir.type_rules import all_types_match, by_default
from pyopt.ir.types import i1, with_element
from pyopt.ir.values import constant_int


class Wrapping(IntegerBinary):
    """The result wraps around, unless a flag promises that it need not."""

    syntax = f"$lhs `,` $rhs {OVERFLOW_CLAUSE} attr-dict `:` type($result)"

    overflow = Property(OVERFLOW_FLAGS, "overflowFlags", default=OVERFLOW())


class Truncating(IntegerBinary):
    """The result drops a remainder, unless `exact` promises that there is none."""

    syntax = "$lhs `,` $rhs (`exact` $is_exact^)? attr-dict `:` type($result)"

    is_exact = Flag("isExact")


class Division(IntegerBinary):
    """Undefined for a divisor of 0 and, if signed, for the least integer over -1."""

    def may_trap(self) -> bool:
        divisor = self.rhs.constant
        if isinstance(divisor, DenseElementsAttr) and divisor.is_splat:
            divisor = divisor.element()
        if not isinstance(divisor, IntegerAttr):
            return True
        is_signed = self.name.endswith("si")
        return divisor.value == 0 or (is_signed and divisor.value == divisor.type.wrap(-1))


class AddI(Wrapping, name="arith.addi"):
    """Adds two integers."""

    is_commutative = True


class SubI(Wrapping, name="arith.subi"):
    """Subtracts one integer from another."""


class MulI(Wrapping, name="arith.muli"):
    """Multiplies two integers."""

    is_commutative = True

    def result_names(self) -> Sequence[str]:
        """A constant times the length of a scalable vector is named like `%c4_vscale`."""
        for factor, scale in (self.operands, self.operands[::-1]):
            if scale.owner and scale.owner.name == "vector.vscale":
                known = constant_int(factor)
                return () if known is None else (f"c{known}_vscale",)
        return ()


class ShLI(Wrapping, name="arith.shli"):
    """Shifts bits to the left."""


class ShRUI(Truncating, name="arith.shrui"):
    """Shifts bits to the right, filling with zeros."""


class ShRSI(Truncating, name="arith.shrsi"):
    """Shifts bits to the right, filling with the sign bit."""


class DivUI(Truncating, Division, name="arith.divui"):
    """Unsigned division, rounded down."""


class DivSI(Truncating, Division, name="arith.divsi"):
    """Signed division, rounded toward zero."""


class CeilDivUI(Division, name="arith.ceildivui"):
    """Unsigned division, rounded up."""


class CeilDivSI(Division, name="arith.ceildivsi"):
    """Signed division, rounded up."""


class FloorDivSI(Division, name="arith.floordivsi"):
    """Signed division, rounded down."""


class RemUI(Division, name="arith.remui"):
    """The remainder of an unsigned division."""


class RemSI(Division, name="arith.remsi"):
    """The remainder of a signed division, with the sign of the dividend."""


class AndI(IntegerBinary, name="arith.andi"):
    """Bitwise and."""

    is_commutative = True


class OrI(IntegerBinary, name="arith.ori"):
    """Bitwise or."""

    is_commutative = True


class XOrI(IntegerBinary, name="arith.xori"):
    """Bitwise exclusive or."""

    is_commutative = True


class MaxSI(IntegerBinary, name="arith.maxsi"):
    """The greater of two signed numbers."""

    is_commutative = True


class MaxUI(IntegerBinary, name="arith.maxui"):
    """The greater of two unsigned numbers."""

    is_commutative = True


class MinSI(IntegerBinary, name="arith.minsi"):
    """The lesser of two signed numbers."""

    is_commutative = True


class MinUI(IntegerBinary, name="arith.minui"):
    """The lesser of two unsigned numbers."""

    is_commutative = True


class NegF(FloatUnary, name="arith.negf"):
    """Flips the sign of a float."""


class AddF(FloatBinary, name="arith.addf"):
    """Adds two floats."""

    is_commutative = True


class SubF(FloatBinary, name="arith.subf"):
    """Subtracts one float from another."""


class MulF(FloatBinary, name="arith.mulf"):
    """Multiplies two floats."""

    is_commutative = True


class DivF(FloatBinary, name="arith.divf"):
    """Divides one float by another."""


class RemF(FloatBinary, name="arith.remf"):
    """The remainder of a division of floats, with the sign of the dividend."""


class MaximumF(FloatBinary, name="arith.maximumf"):
    """The greater of two floats, or NaN if either is NaN."""

    is_commutative = True


class MinimumF(FloatBinary, name="arith.minimumf"):
    """The lesser of two floats, or NaN if either is NaN."""

    is_commutative = True


class MaxNumF(FloatBinary, name="arith.maxnumf"):
    """The greater of two floats. If one is NaN, it gives the other."""

    is_commutative = True


class MinNumF(FloatBinary, name="arith.minnumf"):
    """The lesser of two floats. If one is NaN, it gives the other."""

    is_commutative = True


class Extended(Computation):
    """A second result holds what does not fit in the first."""

    is_commutative = True

    lhs = Operand(INTEGER_LIKE)
    rhs = Operand(INTEGER_LIKE)

    def result_names(self) -> Sequence[str]:
        return [result.name for result in self.schema.results]


class AddUIExtended(Extended, name="arith.addui_extended"):
    """An unsigned sum and its carry."""

    syntax = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)"
    traits = (
        all_types_match("lhs", "rhs", "sum"),
        elementwise,
        by_default(overflow=lambda lhs: with_element(lhs, i1)),
    )

    sum = Result(INTEGER_LIKE)
    overflow = Result(BOOL_LIKE)


class MulExtended(Extended):
    syntax = "$lhs `,` $rhs attr-dict `:` type($lhs)"
    traits = (all_types_match("lhs", "rhs", "low", "high"), elementwise)

    low = Result(INTEGER_LIKE)
    high = Result(INTEGER_LIKE)


class MulSIExtended(MulExtended, name="arith.mulsi_extended"):
    """The low and the high half of a signed product."""


class MulUIExtended(MulExtended, name="arith.mului_extended"):
    """The low and the high half of an unsigned product."""

"""Operators that work element by element. An operand's size of 1 is broadcast."""

from collections.abc import Sequence

from pyopt.dialects.tosa.checks import check_same_elements, check_same_ranks, check_zero_point
from pyopt.dialects.tosa.families import HasNanMode, Operator
from pyopt.dialects.tosa.shapes import Shape, constant_integers, known_shape, sizes_agree
from pyopt.dialects.tosa.types import (
    BOOLEANS,
    FLOATS,
    NUMBERS,
    ONE_SHIFT,
    WIDE_INTEGERS,
    ZERO_POINT,
    fits_element,
    stored_element,
)
from pyopt.ir import Type, Value
from pyopt.ir.attribute_kinds import BOOL, AttributeKind
from pyopt.ir.attributes import FloatAttr, IntegerAttr
from pyopt.ir.fields import Operand, Property, Result
from pyopt.ir.types import IntegerType, element_type, i1

_BOUND = AttributeKind[IntegerAttr | FloatAttr](
    "arbitrary integer attribute or arbitrary float attribute",
    lambda found: isinstance(found, IntegerAttr | FloatAttr),
    lambda found: found,
    lambda found: found,
)


class Elementwise(Operator):
    @property
    def inputs(self) -> Sequence[Value]:
        """The operands that are broadcast: all but zero points and shifts."""
        return self.operands

    def infer_shape(self) -> Shape:
        shapes = [shape for each in self.inputs if (shape := known_shape(each)) is not None]
        if len(shapes) < len(self.inputs):
            return None
        rank = max(map(len, shapes))
        columns = zip(*((1,) * (rank - len(shape)) + shape for shape in shapes), strict=True)
        return tuple(max({*sizes} - {1}, default=1) for sizes in columns)

    def verify_operands(self) -> None:
        check_same_ranks(self, *self.inputs, self.result)
        shapes = filter(None, map(known_shape, self.inputs))
        if not all(sizes_agree(*{*sizes} - {1}) for sizes in zip(*shapes, strict=True)):
            raise self.error("operands don't have broadcast-compatible shapes")
        self.verify_elements()

    def verify_elements(self) -> None:
        if len({element_type(each.type) for each in (*self.inputs, self.result)}) > 1:
            raise self.error("requires the same element type for all operands and results")


class Unary(Elementwise):
    input = Operand(NUMBERS)
    result = Result(NUMBERS)


class Binary(Elementwise):
    lhs = Operand(NUMBERS)
    rhs = Operand(NUMBERS)
    result = Result(NUMBERS)


class Trigonometric(Unary):
    input = Operand(FLOATS)
    result = Result(FLOATS)


class Logical(Binary):
    is_commutative = True

    lhs = Operand(BOOLEANS)
    rhs = Operand(BOOLEANS)
    result = Result(BOOLEANS)


class Comparison(Binary):
    result = Result(BOOLEANS)

    def infer_element(self) -> Type:
        return i1

    def verify_elements(self) -> None:
        if element_type(self.lhs.type) is not element_type(self.rhs.type):
            raise self.error("requires the same element type for all operands")


class Identity(Unary, name="tosa.identity"):
    """Its operand."""

    checked_axes = None

    def verify_operands(self) -> None:
        self.verify_elements()


class Abs(Unary, name="tosa.abs"):
    """The absolute value."""


class Ceil(Unary, name="tosa.ceil"):
    """Rounds up to a whole number."""


class Floor(Unary, name="tosa.floor"):
    """Rounds down to a whole number."""


class Exp(Unary, name="tosa.exp"):
    """The exponential."""


class Log(Unary, name="tosa.log"):
    """The natural logarithm."""


class Reciprocal(Unary, name="tosa.reciprocal"):
    """The reciprocal."""


class Rsqrt(Unary, name="tosa.rsqrt"):
    """The reciprocal square root."""


class Sin(Trigonometric, name="tosa.sin"):
    """The sine."""


class Cos(Trigonometric, name="tosa.cos"):
    """The cosine."""


class Tanh(Unary, name="tosa.tanh"):
    """The hyperbolic tangent."""


class Sigmoid(Unary, name="tosa.sigmoid"):
    """The logistic function, `1 / (1 + exp(-x))`."""


class Erf(Unary, name="tosa.erf"):
    """The error function."""


class Clz(Unary, name="tosa.clz"):
    """Counts leading zero bits."""


class BitwiseNot(Unary, name="tosa.bitwise_not"):
    """Flips every bit."""


class LogicalNot(Unary, name="tosa.logical_not"):
    """Negates a boolean."""

    input = Operand(BOOLEANS)
    result = Result(BOOLEANS)


class Cast(Unary, name="tosa.cast"):
    """Converts to another element type."""

    def verify_elements(self) -> None:
        """Any two types will do."""


class Clamp(HasNanMode, Unary, name="tosa.clamp"):
    """Limits each element to a range."""

    min_val = Property(_BOUND)
    max_val = Property(_BOUND)

    def verify_elements(self) -> None:
        super().verify_elements()
        low, high, element = self.min_val, self.max_val, element_type(self.input.type)
        if low.type is not high.type or not fits_element(low.type, element):
            raise self.error(
                "min/max attributes types are incompatible with input/output element types."
            )
        if not low.value <= high.value:
            raise self.error(f"expected min_val <= max_val, got min_val={low}, max_val={high}")


class Negate(Unary, name="tosa.negate"):
    """`output_zp - (input - input_zp)`, which saturates for integers."""

    input_zp = Operand(ZERO_POINT)
    output_zp = Operand(ZERO_POINT)

    @property
    def inputs(self) -> Sequence[Value]:
        return [self.input]

    def verify_elements(self) -> None:
        check_same_elements(self, self.input, self.result)
        check_zero_point(self, "input", self.input, self.input_zp)
        check_zero_point(self, "output", self.result, self.output_zp)


class Add(Binary, name="tosa.add"):
    """The sum."""

    is_commutative = True


class Sub(Binary, name="tosa.sub"):
    """The difference."""


class Mul(Binary, name="tosa.mul"):
    """The product. One of `i32` is then shifted right, with rounding."""

    checked_axes = slice(0)

    shift = Operand(ONE_SHIFT)

    @property
    def inputs(self) -> Sequence[Value]:
        return [self.lhs, self.rhs]

    def verify_elements(self) -> None:
        lhs, rhs, result = map(stored_element, (self.lhs, self.rhs, self.result))
        if not isinstance(result, IntegerType):
            super().verify_elements()
            if any(constant_integers(self.shift) or ()):
                raise self.error("require shift to be 0 for float type")
        elif lhs is not rhs or not isinstance(lhs, IntegerType):
            raise self.error("requires the same element type for all operands")
        elif lhs.width > result.width:
            raise self.error("invalid data type size for operands or result")


class IntDiv(Binary, name="tosa.intdiv"):
    """The quotient of integers, rounded toward zero."""

    lhs = Operand(WIDE_INTEGERS)
    rhs = Operand(WIDE_INTEGERS)
    result = Result(WIDE_INTEGERS)

    def may_trap(self) -> bool:
        return True


class Pow(Binary, name="tosa.pow"):
    """`lhs` to the power of `rhs`."""


class Maximum(HasNanMode, Binary, name="tosa.maximum"):
    """The greater of two numbers."""

    is_commutative = True


class Minimum(HasNanMode, Binary, name="tosa.minimum"):
    """The lesser of two numbers."""

    is_commutative = True


class BitwiseAnd(Binary, name="tosa.bitwise_and"):
    """The bits that are set in both."""

    is_commutative = True


class BitwiseOr(Binary, name="tosa.bitwise_or"):
    """The bits that are set in either."""

    is_commutative = True


class BitwiseXor(Binary, name="tosa.bitwise_xor"):
    """The bits that differ."""

    is_commutative = True


class LogicalLeftShift(Binary, name="tosa.logical_left_shift"):
    """Shifts left."""


class LogicalRightShift(Binary, name="tosa.logical_right_shift"):
    """Shifts right, filling with zeros."""


class ArithmeticRightShift(Binary, name="tosa.arithmetic_right_shift"):
    """Shifts right, keeping the sign, and may round to the nearest."""

    round = Property(BOOL)


class LogicalAnd(Logical, name="tosa.logical_and"):
    """Whether both are true."""


class LogicalOr(Logical, name="tosa.logical_or"):
    """Whether either is true."""


class LogicalXor(Logical, name="tosa.logical_xor"):
    """Whether just one is true."""


class Equal(Comparison, name="tosa.equal"):
    """Whether two numbers are equal."""

    is_commutative = True


class Greater(Comparison, name="tosa.greater"):
    """Whether `lhs` is greater than `rhs`."""


class GreaterEqual(Comparison, name="tosa.greater_equal"):
    """Whether `lhs` is at least `rhs`."""


class Select(Elementwise, name="tosa.select"):
    """Chooses each element from one of two tensors."""

    condition = Operand(BOOLEANS)
    on_true = Operand(NUMBERS)
    on_false = Operand(NUMBERS)
    result = Result(NUMBERS)

    def infer_element(self) -> Type:
        return element_type(self.on_true.type)

    def verify_elements(self) -> None:
        check_same_elements(self, self.on_true, self.on_false, self.result)

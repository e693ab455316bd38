"""Making a complex number, taking it apart, and reading its bits as another type."""

from typing import Self

from pyopt.dialects.arith.families import Computation, WithFastMath
from pyopt.dialects.arith.options import FAST_MATH_CLAUSE
from pyopt.ir import Attribute, Effect, Type
from pyopt.ir.attribute_kinds import attribute_kind
from pyopt.ir.attributes import ArrayAttr, FloatAttr, IntegerAttr, type_of
from pyopt.ir.constraints import FLOAT, TypeConstraint, instance_of
from pyopt.ir.fields import Operand, Property, Result
from pyopt.ir.type_rules import all_types_match, by_default, derived
from pyopt.ir.types import ComplexType, FloatType, IntegerType
from pyopt.syntax import CustomOp

COMPLEX = TypeConstraint(
    "complex type with floating-point elements",
    lambda type: isinstance(type, ComplexType) and isinstance(type.part, FloatType),
    kind=ComplexType,
)


class Constant(CustomOp, name="complex.constant"):
    """A constant complex number."""

    syntax = "$value attr-dict `:` type($result)"
    result_name = "cst"
    effects = Effect.NONE

    value = Property(attribute_kind(ArrayAttr, "array attribute"))
    result = Result(instance_of(ComplexType, "complex-type"))

    @property
    def constant_value(self) -> Attribute:
        return self.value

    @classmethod
    def materialize(cls, value: Attribute, type: Type) -> Self | None:
        if not isinstance(value, ArrayAttr) or not isinstance(type, ComplexType):
            return None
        fits = [type_of(part) for part in value.items] == [type.part, type.part]
        return cls.build(value=value, result=type) if fits else None

    def verify_self(self) -> None:
        parts, type = self.value.items, self.result.type
        assert isinstance(type, ComplexType)
        if len(parts) != 2:
            raise self.error(
                "requires 'value' to be a complex constant, represented as array of two values"
            )
        if not all(isinstance(part, FloatAttr | IntegerAttr) for part in parts):
            raise self.error("requires attribute's elements to be float or integer attributes")
        real, imaginary = map(type_of, parts)
        if real is not type.part or imaginary is not type.part:
            raise self.error(
                f"requires attribute's element types ('{real}', '{imaginary}') to match "
                f"the element type of the op's return type ('{type.part}')"
            )


class Create(Computation, name="complex.create"):
    """The complex number with these real and imaginary parts."""

    syntax = "$real `,` $imaginary attr-dict `:` type($result)"
    traits = (
        all_types_match("real", "imaginary"),
        derived("complex element type matches real operand type", real=lambda result: result.part),
        by_default(result=lambda real: ComplexType(real)),
    )

    real = Operand(FLOAT)
    imaginary = Operand(FLOAT)
    result = Result(COMPLEX)


class Measure(WithFastMath):
    """A real number that a complex one gives."""

    syntax = f"$operand {FAST_MATH_CLAUSE} attr-dict `:` type($operand)"
    traits = (
        derived("complex element type matches result type", result=lambda operand: operand.part),
    )

    operand = Operand(COMPLEX)
    result = Result(FLOAT)


class Abs(Measure, name="complex.abs"):
    """The absolute value of a complex number."""


class Angle(Measure, name="complex.angle"):
    """The argument of a complex number, in radians."""


class Part(Measure):
    """The real or the imaginary part."""


class Re(Part, name="complex.re"):
    """The real part of a complex number."""


class Im(Part, name="complex.im"):
    """The imaginary part of a complex number."""


class Bitcast(CustomOp, name="complex.bitcast"):
    """The same bits, from a complex type to a scalar one or back."""

    syntax = "$source attr-dict `:` type($source) `to` type($result)"
    effects = Effect.NONE

    source = Operand()
    result = Result()

    def verify_self(self) -> None:
        source, result = self.source.type, self.result.type
        if source is result:
            return
        widths = {self._width("operand", source), self._width("result", result)}
        if isinstance(source, ComplexType) == isinstance(result, ComplexType):
            raise self.error("requires that either input or output has a complex type")
        if len(widths) > 1:
            raise self.error("casting bitwidths do not match")

    def _width(self, noun: str, type: Type) -> int:
        if isinstance(type, ComplexType):
            return 2 * self._width(noun, type.part)
        if not isinstance(type, IntegerType | FloatType):
            raise self.error(f"{noun} must be int/float/complex")
        return type.width

"""Making a complex number, taking it apart, and its arithmetic."""

from collections.abc import Sequence
from typing import Self

from pyopt.dialects.arith.families import Binary, Computation, Signature, Unary, WithFastMath
from pyopt.ir import Attribute, Effect, Type, Value
from pyopt.ir.attributes import ArrayAttr, FloatAttr, IntegerAttr, type_of
from pyopt.ir.constraints import FLOAT, TypeConstraint, attribute_kind, instance_of
from pyopt.ir.fields import Operand, Property, Result
from pyopt.ir.traits import holds
from pyopt.ir.type_rules import all_types_match
from pyopt.ir.types import ComplexType, FloatType
from pyopt.syntax import Attributes, CustomOp, Printer, Reader

_COMPLEX = TypeConstraint(
    "complex type with floating-point elements",
    lambda type: isinstance(type, ComplexType) and isinstance(type.part, FloatType),
)


def _part_type(reader: Reader, type: Type) -> Type:
    if not _COMPLEX.accepts(type):
        reader.expect(type, ComplexType)
        raise reader.error(f"'complex' must be {_COMPLEX.description}, but got '{type}'")
    return reader.expect(type, ComplexType).part


class Constant(CustomOp, name="complex.constant"):
    form = "_COMPLEX_CONSTANT"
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

    @classmethod
    def parse(cls, reader: Reader, value: Attribute, attributes: Attributes, type: Type) -> Self:
        value, type = reader.expect(value, ArrayAttr), reader.expect(type, ComplexType)
        return cls.build(attributes, value=value, result=type)

    def print(self, p: Printer) -> str:
        return f" {p[self.value]}{p.attributes(self)} : {p[self.result.type]}"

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
    traits = (
        all_types_match("real", "imaginary"),
        holds(
            "complex element type matches real operand type",
            lambda op: op.result.type.part is op.real.type,
        ),
    )

    real = Operand(FLOAT)
    imaginary = Operand(FLOAT)
    result = Result(_COMPLEX)

    @classmethod
    def create(cls, real: Value, imaginary: Value) -> Self:
        return cls([real, imaginary], [ComplexType(real.type)])

    @classmethod
    def signature(cls, reader: Reader, types: Sequence[Type]) -> Signature:
        return [_part_type(reader, types[0])] * 2, types

    def written_types(self) -> Sequence[Type]:
        return self.result_types


class Part(WithFastMath):
    traits = (
        holds(
            "complex element type matches result type",
            lambda op: op.operand.type.part is op.result.type,
        ),
    )

    operand = Operand(_COMPLEX)
    result = Result(FLOAT)

    @classmethod
    def create(cls, operand: Value) -> Self:
        assert isinstance(operand.type, ComplexType)
        return cls([operand], [operand.type.part])

    @classmethod
    def signature(cls, reader: Reader, types: Sequence[Type]) -> Signature:
        return types, [_part_type(reader, types[0])]


class Re(Part, name="complex.re"):
    pass


class Im(Part, name="complex.im"):
    pass


class _Arithmetic(WithFastMath):
    @classmethod
    def signature(cls, reader: Reader, types: Sequence[Type]) -> Signature:
        return super().signature(reader, [reader.expect(types[0], ComplexType)])


class Neg(Unary, _Arithmetic, name="complex.neg"):
    operand = Operand(_COMPLEX)
    result = Result(_COMPLEX)


class ComplexBinary(Binary, _Arithmetic):
    lhs = Operand(_COMPLEX)
    rhs = Operand(_COMPLEX)
    result = Result(_COMPLEX)


class Add(ComplexBinary, name="complex.add"):
    pass


class Sub(ComplexBinary, name="complex.sub"):
    pass


class Mul(ComplexBinary, name="complex.mul"):
    pass


class Div(ComplexBinary, name="complex.div"):
    pass

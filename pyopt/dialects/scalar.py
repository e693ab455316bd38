"""Arithmetic with Python's operators, so that code which emits a formula reads like the formula.

x = Scalar(builder, value)
leaky = (x < 0).select(x * 0.01, x).value
byte = (x.cast(i32).unsigned >> 8 & 0xFF).cast(i8).value
"""

from __future__ import annotations

from typing import Any, NamedTuple, NoReturn, Self

from pyopt.dialects import arith, complex, math
from pyopt.ir import Operation, Type, Value
from pyopt.ir.enums import EnumAttr
from pyopt.ir.types import (
    ComplexType,
    FloatType,
    IndexType,
    IntegerType,
    element_type,
    f32,
    i1,
    i64,
    with_element,
)
from pyopt.rewrite import Builder


class ScalarError(ValueError):
    """A function has no meaning for its operands' types."""


class _Choices(NamedTuple):
    """The op that computes a function on each sort of number."""

    float: type[Operation] | None
    signed: type[Operation]
    unsigned: type[Operation]
    complex: type[Operation] | None = None


_FUNCTIONS = {
    "add": _Choices(arith.AddF, arith.AddI, arith.AddI, complex.Add),
    "sub": _Choices(arith.SubF, arith.SubI, arith.SubI, complex.Sub),
    "mul": _Choices(arith.MulF, arith.MulI, arith.MulI, complex.Mul),
    "div": _Choices(arith.DivF, arith.DivSI, arith.DivUI, complex.Div),
    "rem": _Choices(arith.RemF, arith.RemSI, arith.RemUI),
    "pow": _Choices(math.PowF, math.IPowI, math.IPowI, complex.Pow),
    "max": _Choices(arith.MaximumF, arith.MaxSI, arith.MaxUI),
    "min": _Choices(arith.MinimumF, arith.MinSI, arith.MinUI),
    "and": _Choices(None, arith.AndI, arith.AndI),
    "or": _Choices(None, arith.OrI, arith.OrI),
    "xor": _Choices(None, arith.XOrI, arith.XOrI),
    "shl": _Choices(None, arith.ShLI, arith.ShLI),
    "shr": _Choices(None, arith.ShRSI, arith.ShRUI),
}


class Scalar:
    """A number, or a vector or tensor of them, whose operators emit ops at a builder.

    A Python number beside it becomes a constant of its type. Integers wrap around, and are signed
    unless an operand is `unsigned`. `/` and `%` round toward zero. A result is unsigned, and has
    fast-math flags, if the scalar that it is computed from does.
    """

    __slots__ = ("builder", "fastmath", "is_unsigned", "value")

    def __init__(
        self,
        builder: Builder,
        value: Value,
        is_unsigned: bool = False,
        fastmath: EnumAttr | None = None,
    ) -> None:
        self.builder = builder
        self.value = value
        self.is_unsigned = is_unsigned
        self.fastmath = fastmath

    @classmethod
    def constant(cls, builder: Builder, number: float, type: Type) -> Self:
        """A splat, if the type is shaped. A fraction is never cut down to an integer."""
        if isinstance(type, ComplexType):
            return cls.constant(builder, number, type.part).cast(type)
        if not isinstance(element_type(type), FloatType) and number % 1:
            raise ScalarError(f"{number} is not a value of the type '{type}'")
        return cls(builder, builder.emit(arith.Constant.of(number, type)))

    @property
    def type(self) -> Type:
        return self.value.type

    @property
    def element(self) -> Type:
        return element_type(self.value.type)

    # The same value, for other ops to be made from.

    @property
    def unsigned(self) -> Self:
        return self.__class__(self.builder, self.value, True, self.fastmath)

    @property
    def signed(self) -> Self:
        return self.__class__(self.builder, self.value, False, self.fastmath)

    def with_fastmath(self, flags: EnumAttr | None) -> Self:
        return self.__class__(self.builder, self.value, self.is_unsigned, flags)

    def at(self, builder: Builder) -> Self:
        """Ops go where their first operand's builder is: this moves it, as into a loop."""
        return self.__class__(builder, self.value, self.is_unsigned, self.fastmath)

    # What all the rest is made of.

    def like(self, other: Operand, element: Type | None = None) -> Self:
        """A scalar with this one's builder. A number gets its type, or its shape and `element`."""
        if isinstance(other, Scalar):
            other = other.value
        elif not isinstance(other, Value):
            type = with_element(self.type, element) if element else self.type
            other = self.constant(self.builder, other, type).value
        return self.__class__(self.builder, other, self.is_unsigned, self.fastmath)

    def apply(self, kind: OpKind, *others: Operand, **properties: Any) -> Self:
        """Any op with this as its first operand, as in `y.apply(math.Atan2, x)`."""
        operands = [self.like(other).value for other in others]
        return self._emit(kind, self.value, *operands, **properties)

    def compare(self, predicate: str, other: Operand) -> Self:
        """By any predicate of `arith.cmpf` or `arith.cmpi`."""
        kind = arith.CmpF if isinstance(self.element, FloatType) else arith.CmpI
        return self._emit(kind, predicate, self.value, self.like(other).value)

    def select(self, if_true: Operand, if_false: Operand) -> Self:
        """`if_true if self else if_false`. One of the two must have a type."""
        model = if_false if isinstance(if_true, int | float) else if_true
        if isinstance(model, int | float):
            raise TypeError("plain numbers have no type: one of the choices must be a Scalar")
        if isinstance(model, Value):
            model = Scalar(self.builder, model)
        here = self.__class__(self.builder, model.value, model.is_unsigned, model.fastmath)
        choices = here.like(if_true).value, here.like(if_false).value
        return here._emit(arith.Select, self.value, *choices)

    def _emit(self, kind: OpKind, *fields: Any, **properties: Any) -> Self:
        if self.fastmath and self.fastmath.words and "fastmath" in kind.schema.fields:
            properties.setdefault("fastmath", self.fastmath)
        return self.like(self.builder.emit(kind.create(*fields, **properties)))

    def _binary(self, function: str, other: Operand) -> Self:
        choices, lhs = _FUNCTIONS[function], self._beside(other)
        match self.element:
            case FloatType():
                kind = choices.float
            case ComplexType():
                kind = choices.complex
            case _:
                kind = choices.unsigned if lhs.is_unsigned else choices.signed
        if kind is None:
            raise ScalarError(f"unsupported operation: {function} on '{self.type}'")
        return lhs.apply(kind, other)

    def _beside(self, other: Operand) -> Self:
        """This as the left operand of `other`: unsigned if either of the two is."""
        return self.unsigned if isinstance(other, Scalar) and other.is_unsigned else self

    def _order(self, relation: str, other: Operand) -> Self:
        if isinstance(self.element, FloatType):
            return self.compare("o" + relation, other)
        return self.compare(("u" if self._beside(other).is_unsigned else "s") + relation, other)

    # Casts. Each takes the new element type, and keeps the shape.

    def cast(self, element: Type) -> Self:
        """The same number in another type, as nearly as that can hold it. True is 1."""
        source = self.element
        if source is element:
            return self
        if kind := conversion(source, element, self.is_unsigned or source is i1):
            return self.convert(kind, element)
        match source, element:
            case (IndexType(), FloatType() | ComplexType()) | (FloatType(), IndexType()):
                return self.cast(i64).cast(element)
            case FloatType(), FloatType() if source.width < f32.width:
                return self.cast(f32).cast(element)
            case ComplexType(part=FloatType()), ComplexType(part=FloatType() as part):
                real, imaginary = self.apply(complex.Re), self.apply(complex.Im)
                return real.cast(part).apply(complex.Create, imaginary.cast(part))
            case FloatType() | IntegerType(), ComplexType(part=FloatType() as part):
                return self.cast(part).apply(complex.Create, 0)
        raise ScalarError(f"cannot convert '{source}' to '{element}'")

    def bitcast(self, element: Type) -> Self:
        return self.convert(arith.Bitcast, element)

    def convert(self, kind: OpKind, element: Type) -> Self:
        """The result of one cast op of this kind."""
        return self._emit(kind, self.value, with_element(self.type, element))

    # Functions. `apply` gives the others.

    def max(self, other: Operand) -> Self:
        """NaN if either is."""
        return self._binary("max", other)

    def min(self, other: Operand) -> Self:
        return self._binary("min", other)

    def clamp(self, low: Operand, high: Operand) -> Self:
        return self.min(high).max(low)

    def fma(self, factor: Operand, addend: Operand) -> Self:
        """`self * factor + addend`, rounded once."""
        return self.apply(math.Fma, factor, addend)

    def copysign(self, sign: Operand) -> Self:
        return self.apply(math.CopySign, sign)

    def is_nan(self) -> Self:
        return self.compare("uno", self)

    def floor(self) -> Self:
        return self.apply(math.Floor)

    def sqrt(self) -> Self:
        return self.apply(math.Sqrt)

    def exp(self) -> Self:
        return self.apply(math.Exp)

    def log(self) -> Self:
        return self.apply(math.Log)

    def sin(self) -> Self:
        return self.apply(math.Sin)

    def cos(self) -> Self:
        return self.apply(math.Cos)

    def tanh(self) -> Self:
        return self.apply(math.Tanh)

    # Operators.

    def __neg__(self) -> Self:
        return self.apply(arith.NegF) if isinstance(self.element, FloatType) else 0 - self

    def __abs__(self) -> Self:
        if isinstance(self.element, ComplexType):
            return self.apply(complex.Abs)
        if isinstance(self.element, FloatType):
            return self.apply(math.AbsF)
        return self if self.is_unsigned else self.apply(math.AbsI)

    def __invert__(self) -> Self:
        return self ^ -1

    def __add__(self, other: Operand) -> Self:
        return self._binary("add", other)

    def __sub__(self, other: Operand) -> Self:
        return self._binary("sub", other)

    def __mul__(self, other: Operand) -> Self:
        return self._binary("mul", other)

    def __truediv__(self, other: Operand) -> Self:
        return self._binary("div", other)

    def __mod__(self, other: Operand) -> Self:
        return self._binary("rem", other)

    def __pow__(self, other: Operand) -> Self:
        return self._binary("pow", other)

    def __and__(self, other: Operand) -> Self:
        return self._binary("and", other)

    def __or__(self, other: Operand) -> Self:
        return self._binary("or", other)

    def __xor__(self, other: Operand) -> Self:
        return self._binary("xor", other)

    def __lshift__(self, other: Operand) -> Self:
        return self._binary("shl", other)

    def __rshift__(self, other: Operand) -> Self:
        return self._binary("shr", other)

    def __radd__(self, other: float) -> Self:
        return self.like(other) + self

    def __rsub__(self, other: float) -> Self:
        return self.like(other) - self

    def __rmul__(self, other: float) -> Self:
        return self.like(other) * self

    def __rtruediv__(self, other: float) -> Self:
        return self.like(other) / self

    def __rlshift__(self, other: float) -> Self:
        return self.like(other) << self

    def __lt__(self, other: Operand) -> Self:
        return self._order("lt", other)

    def __le__(self, other: Operand) -> Self:
        return self._order("le", other)

    def __gt__(self, other: Operand) -> Self:
        return self._order("gt", other)

    def __ge__(self, other: Operand) -> Self:
        return self._order("ge", other)

    def __eq__(self, other: Operand) -> Self:  # type: ignore[override]
        return self.compare("oeq" if isinstance(self.element, FloatType) else "eq", other)

    def __ne__(self, other: Operand) -> Self:  # type: ignore[override]
        return self.compare("une" if isinstance(self.element, FloatType) else "ne", other)

    def __bool__(self) -> NoReturn:
        raise TypeError("a scalar has no value until the op runs: choose with select, max or min")


Operand = Scalar | Value | float
OpKind = type[Operation]


def operands_of(op: Operation, builder: Builder) -> list[Scalar]:
    return [Scalar(builder, operand) for operand in op.operands]


def conversion(source: Type, target: Type, unsigned: bool) -> type[arith.Cast] | None:
    """The op that converts between two element types, if one alone does."""
    match source, target:
        case FloatType(), IntegerType():
            return arith.FPToUI if unsigned else arith.FPToSI
        case IntegerType(), FloatType():
            return arith.UIToFP if unsigned else arith.SIToFP
        case (IndexType(), IntegerType()) | (IntegerType(), IndexType()):
            return arith.IndexCastUI if unsigned else arith.IndexCast
        case IntegerType(width=old), IntegerType(width=new) if old != new:
            extension = arith.ExtUI if unsigned else arith.ExtSI
            return arith.TruncI if new < old else extension
        case FloatType(width=old), FloatType(width=new) if old != new:
            return arith.TruncF if new < old else arith.ExtF
    return None

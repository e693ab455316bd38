"""Arithmetic on the elements of operands: one name for each function, whatever the type."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple, NoReturn

from pyopt.dialects import arith, complex, math
from pyopt.ir import Operation, Type, Value
from pyopt.ir.types import ComplexType, FloatType, IndexType, IntegerType
from pyopt.rewrite import Builder


class ScalarError(ValueError):
    """A function has no meaning for its operands' types."""


_Create = Callable[..., Operation]


class _Choices(NamedTuple):
    """The op for each sort of operand, and what to say to the sorts that have none."""

    float: _Create | None
    integer: _Create | None
    boolean: _Create | None
    complex: _Create | None = None
    refusal: str = "this function on these types"


def _reciprocal(builder: Builder, x: Value) -> Operation:
    return arith.DivF.create(builder.emit(arith.Constant.of(1, x.type)), x)


def _plain(kind: type[arith.Unary]) -> Callable[[Builder, Value], Operation]:
    return lambda _, x: kind.create(x)


_UNARY: Mapping[str, Callable[[Builder, Value], Operation]] = {
    "exp": _plain(math.Exp),
    "log": _plain(math.Log),
    "abs": _plain(math.AbsF),
    "ceil": _plain(math.Ceil),
    "floor": _plain(math.Floor),
    "negf": _plain(arith.NegF),
    "reciprocal": _reciprocal,
    "round": _plain(math.Round),
    "sqrt": _plain(math.Sqrt),
    "rsqrt": _plain(math.Rsqrt),
    "square": lambda _, x: arith.MulF.create(x, x),
    "tanh": _plain(math.Tanh),
    "erf": _plain(math.Erf),
}
_BINARY = {
    "add": _Choices(arith.AddF.create, arith.AddI.create, arith.OrI.create, complex.Add.create),
    "sub": _Choices(
        arith.SubF.create, arith.SubI.create, None, complex.Sub.create, "sub with bools"
    ),
    "mul": _Choices(arith.MulF.create, arith.MulI.create, arith.AndI.create, complex.Mul.create),
    "div": _Choices(
        arith.DivF.create, arith.DivSI.create, None, complex.Div.create, "div with bools"
    ),
    "div_unsigned": _Choices(None, arith.DivUI.create, None, None, "unsigned div not on uint"),
    "max_signed": _Choices(arith.MaximumF.create, arith.MaxSI.create, arith.MaxSI.create),
    "min_signed": _Choices(arith.MinimumF.create, arith.MinSI.create, arith.MinSI.create),
    "max_unsigned": _Choices(None, arith.MaxUI.create, None, None, "unsigned max not on uint"),
    "min_unsigned": _Choices(None, arith.MinUI.create, None, None, "unsigned min not on uint"),
    "powf": _Choices(math.PowF.create, math.PowF.create, math.PowF.create),
}

ARITIES = dict.fromkeys(_UNARY, 1) | dict.fromkeys(_BINARY, 2) | {"select": 3}
"""The functions that `apply` knows, and how many operands each takes."""


def apply(builder: Builder, function: str, *operands: Value) -> Value:
    """Emit the op that computes a function of `ARITIES` on these types, or raise `ScalarError`."""
    if function in _BINARY:
        return builder.emit(_choose(_BINARY[function], *operands)(*operands))
    if function == "select":
        return builder.emit(arith.Select.create(*operands))
    if not isinstance(operands[0].type, FloatType):
        raise ScalarError("unsupported non numeric type")
    return builder.emit(_UNARY[function](builder, *operands))


def _choose(choices: _Choices, lhs: Value, rhs: Value) -> _Create:
    match lhs.type, rhs.type:
        case FloatType(), FloatType():
            create = choices.float
        case IntegerType(width=1), IntegerType(width=1):
            create = choices.boolean
        case IntegerType(), IntegerType():
            create = choices.integer
        case ComplexType(), ComplexType():
            create = choices.complex
        case _:
            raise ScalarError(
                "Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, "
                f"or allInteger, got '{lhs.type}' and '{rhs.type}'"
            )
    if create is None:
        raise ScalarError(f"unsupported operation: {choices.refusal}")
    return create


def cast(builder: Builder, value: Value, type: Type, unsigned: bool = False) -> Value:
    """The value converted to this type; or unchanged, where no op converts between the two."""
    if value.type is type:
        return value
    if isinstance(type, ComplexType):
        return _cast_to_complex(builder, value, type, unsigned)
    conversion = _conversion(value.type, type, unsigned)
    return builder.emit(conversion.create(value, type)) if conversion else value


def _conversion(source: Type, target: Type, unsigned: bool) -> type[arith.Cast] | None:
    match source, target:
        case FloatType(), IntegerType():
            return arith.FPToUI if unsigned else arith.FPToSI
        case IntegerType(), FloatType():
            return arith.UIToFP if unsigned else arith.SIToFP
        case IndexType(), IntegerType():
            return arith.IndexCast
        case IntegerType(width=old), IntegerType(width=new) if old != new:
            return arith.TruncI if new < old else arith.ExtUI if unsigned else arith.ExtSI
        case FloatType(width=old), FloatType(width=new) if old != new:
            return arith.TruncF if new < old else arith.ExtF
    return None


def _cast_to_complex(builder: Builder, value: Value, type: ComplexType, unsigned: bool) -> Value:
    if not isinstance(type.part, FloatType):
        return value
    if isinstance(value.type, ComplexType) and isinstance(value.type.part, FloatType):
        parts = [builder.emit(part.create(value)) for part in (complex.Re, complex.Im)]
        real, imaginary = (cast(builder, part, type.part) for part in parts)
    elif isinstance(value.type, FloatType | IntegerType):
        real = cast(builder, value, type.part, unsigned)
        imaginary = builder.emit(arith.Constant.of(0, type.part))
    else:
        return value
    return builder.emit(complex.Create([real, imaginary], [type]))


def number(builder: Builder, value: float, type: Type) -> Value:
    """A constant of this type. A fraction is never cut down to an integer."""
    if isinstance(type, ComplexType):
        return cast(builder, number(builder, value, type.part), type)
    if not isinstance(type, FloatType) and value % 1:
        raise ScalarError(f"{value} is not a value of the type '{type}'")
    return builder.emit(arith.Constant.of(value, type))


class Scalar:
    """A value inside a body. Python's operators emit ops; a number takes the other's type."""

    __slots__ = ("builder", "value")

    def __init__(self, builder: Builder, value: Value) -> None:
        self.builder = builder
        self.value = value

    def apply(self, function: str, *others: Scalar | float) -> Scalar:
        """A function of `ARITIES`, with this as its first operand."""
        operands = [self._coerce(other).value for other in others]
        return Scalar(self.builder, apply(self.builder, function, self.value, *operands))

    def cast(self, type: Type, unsigned: bool = False) -> Scalar:
        return Scalar(self.builder, cast(self.builder, self.value, type, unsigned))

    def _coerce(self, other: Scalar | float) -> Scalar:
        if isinstance(other, Scalar):
            return other
        return Scalar(self.builder, number(self.builder, other, self.value.type))

    def _compare(self, on_floats: str, on_integers: str, other: Scalar | float) -> Scalar:
        lhs, rhs = self.value, self._coerce(other).value
        if isinstance(lhs.type, FloatType):
            return Scalar(self.builder, self.builder.emit(arith.CmpF.create(on_floats, lhs, rhs)))
        return Scalar(self.builder, self.builder.emit(arith.CmpI.create(on_integers, lhs, rhs)))

    def __add__(self, other: Scalar | float) -> Scalar:
        return self.apply("add", other)

    def __sub__(self, other: Scalar | float) -> Scalar:
        return self.apply("sub", other)

    def __mul__(self, other: Scalar | float) -> Scalar:
        return self.apply("mul", other)

    def __truediv__(self, other: Scalar | float) -> Scalar:
        return self.apply("div", other)

    def __radd__(self, other: float) -> Scalar:
        return self._coerce(other) + self

    def __rsub__(self, other: float) -> Scalar:
        return self._coerce(other) - self

    def __rmul__(self, other: float) -> Scalar:
        return self._coerce(other) * self

    def __rtruediv__(self, other: float) -> Scalar:
        return self._coerce(other) / self

    def __neg__(self) -> Scalar:
        return self.apply("negf") if isinstance(self.value.type, FloatType) else 0 - self

    def __lt__(self, other: Scalar | float) -> Scalar:
        return self._compare("olt", "slt", other)

    def __le__(self, other: Scalar | float) -> Scalar:
        return self._compare("ole", "sle", other)

    def __gt__(self, other: Scalar | float) -> Scalar:
        return self._compare("ogt", "sgt", other)

    def __ge__(self, other: Scalar | float) -> Scalar:
        return self._compare("oge", "sge", other)

    def __eq__(self, other: Scalar | float) -> Scalar:  # type: ignore[override]
        return self._compare("oeq", "eq", other)

    def __ne__(self, other: Scalar | float) -> Scalar:  # type: ignore[override]
        return self._compare("une", "ne", other)

    def __bool__(self) -> NoReturn:
        raise TypeError("a scalar has no value until the op runs: choose with select, max or min")

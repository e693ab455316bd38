"""The functions that linalg's named ops apply to elements, and the types that each refuses."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Self

from pyopt.dialects import arith, math
from pyopt.dialects.scalar import Operand, Scalar, conversion
from pyopt.dialects.scalar import ScalarError as ScalarError
from pyopt.ir import Type
from pyopt.ir.types import ComplexType, FloatType, IntegerType, i1, index


class Element(Scalar):
    """A scalar in a body, under linalg's rules: on booleans `+` is "or" and `*` is "and"."""

    __slots__ = ()

    def call(self, function: str, *others: Operand) -> Element:
        """A function of `ARITIES`, with this as its first operand."""
        if function in _UNARY and not isinstance(self.type, FloatType):
            raise ScalarError("unsupported non numeric type")
        return _FUNCTIONS[function](self, *others)

    def converted(self, type: Type, unsigned: bool = False) -> Element:
        """Converts as upstream's named ops do, which is not quite as `cast` does.

        If no single op converts to the type, the value stays as it is. A signed true becomes -1.
        """
        if isinstance(type, ComplexType) and isinstance(type.part, FloatType):
            if isinstance(self.type, ComplexType):
                return self.cast(type) if isinstance(self.type.part, FloatType) else self
            real = self.converted(type.part, unsigned)
            return real.cast(type) if real.type is type.part else self
        kind = conversion(self.type, type, unsigned and self.type is not index)
        return self.convert(kind, type) if kind and type is not index else self

    def _binary(self, function: str, other: Operand) -> Self:
        rhs = self._matching(other)
        if self.type is i1 and function in ("sub", "div"):
            raise ScalarError(f"unsupported operation: {function} with bools")
        if self.type is i1:
            function = {"add": "or", "mul": "and"}.get(function, function)
        return super()._binary(function, rhs)

    def _matching(self, other: Operand) -> Scalar:
        rhs = other if isinstance(other, Scalar) else self.like(other)
        sorts = ComplexType, FloatType, IntegerType
        if not any(isinstance(self.type, sort) and isinstance(rhs.type, sort) for sort in sorts):
            raise ScalarError(
                "Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, "
                f"or allInteger, got '{self.type}' and '{rhs.type}'"
            )
        return rhs


def _unsigned(function: str) -> Callable[[Element, Operand], Element]:
    def compute(lhs: Element, other: Operand) -> Element:
        rhs = lhs._matching(other)
        if not isinstance(lhs.type, IntegerType) or lhs.type is i1:
            raise ScalarError(f"unsupported operation: unsigned {function} not on uint")
        return lhs.unsigned._binary(function, rhs).signed

    return compute


_UNARY: Mapping[str, Callable[[Element], Element]] = {
    "exp": Element.exp,
    "log": Element.log,
    "abs": abs,
    "ceil": lambda x: x.apply(math.Ceil),
    "floor": Element.floor,
    "negf": lambda x: x.apply(arith.NegF),
    "reciprocal": lambda x: 1 / x,
    "round": lambda x: x.apply(math.Round),
    "sqrt": Element.sqrt,
    "rsqrt": lambda x: x.apply(math.Rsqrt),
    "square": lambda x: x * x,
    "tanh": Element.tanh,
    "erf": lambda x: x.apply(math.Erf),
}
_BINARY: Mapping[str, Callable[[Element, Operand], Element]] = {
    "add": Element.__add__,
    "sub": Element.__sub__,
    "mul": Element.__mul__,
    "div": Element.__truediv__,
    "div_unsigned": _unsigned("div"),
    "max_signed": Element.max,
    "min_signed": Element.min,
    "max_unsigned": _unsigned("max"),
    "min_unsigned": _unsigned("min"),
    "powf": lambda x, y: x.apply(math.PowF, x._matching(y)),
}
_FUNCTIONS: Mapping[str, Callable[..., Element]] = {**_UNARY, **_BINARY, "select": Element.select}

ARITIES = dict.fromkeys(_UNARY, 1) | dict.fromkeys(_BINARY, 2) | {"select": 3}
"""The functions that `Element.call` knows, and how many operands each takes."""

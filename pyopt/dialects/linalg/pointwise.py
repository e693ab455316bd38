"""Ops of any rank that compute each element of the output from the same one of the inputs."""

from collections.abc import Sequence
from functools import cache
from typing import Any, ClassVar, Self

from pyopt.dialects.linalg.formula import Conversion, Formula
from pyopt.dialects.linalg.named import NamedOp, WithCast, WithOwnMaps
from pyopt.dialects.linalg.scalars import ARITIES
from pyopt.dialects.linalg.shapes import indexed_shape
from pyopt.dialects.linalg.structured import PARALLEL
from pyopt.ir import AffineMap, DiagnosticError, Value
from pyopt.ir.attribute_kinds import case_kind
from pyopt.ir.enums import Enumeration
from pyopt.ir.fields import Property
from pyopt.ir.types import AnyMemRefType, AnyTensorType, ShapedType, element_type
from pyopt.syntax import Printer, Reader

_KIND = case_kind(
    Enumeration("linalg.elementwise_kind", list(ARITIES), "::mlir::linalg::ElementwiseKind")
)


@cache
def applying(function: str) -> Formula:
    operands = ", ".join(f"{name}[...]" for name in "ABC"[: ARITIES[function]])
    return Formula(f"O[...] = {function}({operands})")


class Pointwise(NamedOp):
    """There is a loop for each dimension of the output. An operand of rank 0 is broadcast."""

    @property
    def conversion(self) -> Conversion:
        return None

    @property
    def iterator_types(self) -> Sequence[str]:
        inits = self.inits
        return (PARALLEL,) * len(indexed_shape(inits[0].type)) if inits else ()

    @property
    def indexing_maps(self) -> Sequence[AffineMap]:
        rank = self.num_loops
        whole, single = AffineMap.identity(rank), AffineMap(rank, 0, ())
        return tuple([whole if indexed_shape(each.type) else single for each in self.operands])

    def verify_regions(self) -> None:
        super().verify_regions()
        inputs = self.formula.num_operands - 1
        if (len(self.inputs), len(self.inits)) != (inputs, 1):
            raise self.error(f"expects {inputs} {'inputs' if inputs > 1 else 'input'} and 1 output")


class Elementwise(WithOwnMaps, Pointwise, name="linalg.elementwise"):
    """Applies the function that `kind` names, element by element."""

    settings: ClassVar[Sequence[str]] = ("kind", "indexing_maps")

    kind = Property(_KIND)

    @property
    def formula(self) -> Formula:
        return applying(self.kind)

    @property
    def default_maps(self) -> Sequence[AffineMap]:
        return (AffineMap.identity(self.num_loops),) * self.formula.num_operands

    @property
    def indexing_maps(self) -> Sequence[AffineMap]:
        return self.given_maps or ()  # the generic form must spell them out

    @classmethod
    def parse(cls, reader: Reader, *children: Any) -> Self:
        settings, _, operands, _ = children
        kind, inits = settings.kind, operands.inits
        if not _KIND.accepts(kind):
            raise reader.error("expected ElementwiseKind attribute" if kind else "expected 'kind'")
        if inits and not isinstance(inits[-1].type, ShapedType):
            raise reader.error_ahead("return type needs to be shaped type")
        try:
            return super().parse(reader, *children)
        except DiagnosticError as error:
            summary = reader.error_ahead("unable to parse elemwise op")
            raise DiagnosticError(*error.diagnostics, *summary.diagnostics) from None

    def print_settings(self, p: Printer) -> str:
        return f" kind={p[self.properties['kind']]}{super().print_settings(p)}"


class Fill(Pointwise, name="linalg.fill"):
    """Sets every element to one scalar."""

    formula = Formula("O[...] = Constant")

    @property
    def value(self) -> Value:
        return self.operands[0]

    @property
    def init(self) -> Value:
        return self.operands[1]

    def verify_self(self) -> None:
        if (len(self.inputs), len(self.inits)) != (1, 1):
            raise self.error("expected op with 1 input and 1 output", named=False)
        given, wanted = self.value.type, element_type(self.init.type)
        if isinstance(given, AnyTensorType | AnyMemRefType):
            raise self.error("expected op with scalar input", named=False)
        if given is not wanted:
            raise self.error(
                f"expected fill value type ('{given}') to match output element type ('{wanted}')"
            )


class FillRng2D(NamedOp, name="linalg.fill_rng_2d"):
    """Fills a matrix with pseudo-random numbers.

    Numbers between two bounds, from the indices by a linear congruential generator.
    """

    conversion = None
    formula = Formula(
        "O[m, n] = cast((f64(2147483647) + f64((i32(index(1)) + ((i32(index(0)) + Seed)"
        " * i32(1103515245) + i32(12345))) * i32(1103515245) + i32(12345)))"
        " * ((Max - Low) * f64(2.3283064e-10)) + Low)"
    )


class Copy(WithCast, Pointwise, name="linalg.copy"):
    """Copies each element, converting it to the output's type."""

    formula = Formula("O[...] = I[...]")


class Exp(Pointwise, name="linalg.exp"):
    """The exponential of each element."""

    formula = applying("exp")


class Log(Pointwise, name="linalg.log"):
    """The natural logarithm of each element."""

    formula = applying("log")


class Abs(Pointwise, name="linalg.abs"):
    """The absolute value of each element."""

    formula = applying("abs")


class Ceil(Pointwise, name="linalg.ceil"):
    """The ceiling of each element."""

    formula = applying("ceil")


class Floor(Pointwise, name="linalg.floor"):
    """The floor of each element."""

    formula = applying("floor")


class NegF(Pointwise, name="linalg.negf"):
    """The negation of each element."""

    formula = applying("negf")


class Reciprocal(Pointwise, name="linalg.reciprocal"):
    """The reciprocal of each element."""

    formula = applying("reciprocal")


class Round(Pointwise, name="linalg.round"):
    """Rounds each element to a whole number, with ties away from zero."""

    formula = applying("round")


class Sqrt(Pointwise, name="linalg.sqrt"):
    """The square root of each element."""

    formula = applying("sqrt")


class Rsqrt(Pointwise, name="linalg.rsqrt"):
    """The reciprocal square root of each element."""

    formula = applying("rsqrt")


class Square(Pointwise, name="linalg.square"):
    """The square of each element."""

    formula = applying("square")


class Tanh(Pointwise, name="linalg.tanh"):
    """The hyperbolic tangent of each element."""

    formula = applying("tanh")


class Erf(Pointwise, name="linalg.erf"):
    """The error function of each element."""

    formula = applying("erf")


class Add(Pointwise, name="linalg.add"):
    """Adds element by element."""

    formula = applying("add")


class Sub(Pointwise, name="linalg.sub"):
    """Subtracts element by element."""

    formula = applying("sub")


class Mul(Pointwise, name="linalg.mul"):
    """Multiplies element by element."""

    formula = applying("mul")


class Div(Pointwise, name="linalg.div"):
    """Divides element by element, taking integers as signed."""

    formula = applying("div")


class DivUnsigned(Pointwise, name="linalg.div_unsigned"):
    """Divides unsigned integers element by element."""

    formula = applying("div_unsigned")


class Max(Pointwise, name="linalg.max"):
    """The greater of each pair of elements."""

    formula = applying("max_signed")


class Min(Pointwise, name="linalg.min"):
    """The lesser of each pair of elements."""

    formula = applying("min_signed")


class PowF(Pointwise, name="linalg.powf"):
    """Raises each element to the power of its counterpart."""

    formula = applying("powf")


class Select(Pointwise, name="linalg.select"):
    """Chooses each element from one of two inputs, by a third."""

    formula = applying("select")

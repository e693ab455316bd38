"""Ops that apply an affine map to indices."""

from collections.abc import Sequence
from typing import Self

from pyopt.dialects.affine.scope import is_only_a_dim
from pyopt.ir import AffineExpr, AffineMap, Attribute, Effect, Value
from pyopt.ir.affine import Binary
from pyopt.ir.affine.expr import constant_of
from pyopt.ir.attribute_kinds import AFFINE_MAP
from pyopt.ir.constraints import INDEX
from pyopt.ir.fields import Operands, Property, Result
from pyopt.ir.types import index
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, ValueRef


def spell_operands(p: Printer, dims: Sequence[Value], symbols: Sequence[Value]) -> str:
    return f"({p.join(dims)})[{p.join(symbols)}]" if symbols else f"({p.join(dims)})"


def divisors(expr: AffineExpr) -> list[AffineExpr]:
    parts = (part for part in expr.walk() if isinstance(part, Binary))
    return [part.rhs for part in parts if part.operator not in ("+", "*")]


def may_divide_by_zero(expr: AffineExpr) -> bool:
    return not all(map(constant_of, divisors(expr)))


class MapOp(CustomOp):
    """`%r = op #map(%dim, %dim)[%symbol]`"""

    form = "_AFFINE_MAP_OP"
    effects = Effect.NONE

    map = Property(AFFINE_MAP)
    arguments = Operands(INDEX)  # the dimensions, then the symbols
    result = Result(INDEX)

    @property
    def dims(self) -> list[Value]:
        return self.operands[: self.map.num_dims]

    @property
    def symbols(self) -> list[Value]:
        return self.operands[self.map.num_dims :]

    @classmethod
    def parse(
        cls,
        reader: Reader,
        attribute: Attribute,
        dims: list[ValueRef] | None,
        symbols: list[ValueRef] | None,
        attributes: Attributes,
    ) -> Self:
        map = reader.expect(attribute, AffineMap)
        dims, symbols = dims or [], symbols or []
        operands = reader.values(dims + symbols)
        count = 1
        if cls is Apply:
            if (len(dims), len(symbols)) != (map.num_dims, map.num_symbols):
                raise reader.error("dimension or symbol index mismatch")
            count = len(map.results)  # as upstream, whose verifier then refuses all but one
        return cls(operands, [index] * count, {**(attributes or {}), "map": map})

    def print(self, p: Printer) -> str:
        return f" {p[self.map]}{spell_operands(p, self.dims, self.symbols)}{p.attributes(self)}"

    def may_trap(self) -> bool:
        return any(map(may_divide_by_zero, self.map.results))

    def verify_self(self) -> None:
        if len(self.operands) != self.map.num_dims + self.map.num_symbols:
            raise self.error("operand count and affine map dimension and symbol count must match")


class Apply(MapOp, name="affine.apply"):
    """Computes an index by an affine map."""

    def verify_self(self) -> None:
        super().verify_self()
        if len(self.map.results) != 1:
            raise self.error("mapping must produce one value")
        if any(map(is_only_a_dim, self.symbols)):
            raise self.error("dimensional operand cannot be used as a symbol", named=False)


class Extremum(MapOp):
    """The least or the greatest of a map's results."""

    def verify_self(self) -> None:
        super().verify_self()
        if not self.map.results:
            raise self.error("affine map expect at least one result")


class Min(Extremum, name="affine.min"):
    """The least of an affine map's results."""


class Max(Extremum, name="affine.max"):
    """The greatest of an affine map's results."""

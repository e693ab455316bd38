"""Ops that apply an affine map to indices."""

from collections.abc import Sequence
from typing import Self

from pyopt.ir import AffineMap, Attribute, Effect, Value
from pyopt.ir.constraints import AFFINE_MAP, INDEX
from pyopt.ir.fields import Operands, Property, Result
from pyopt.ir.types import index
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, ValueRef


class MapOp(CustomOp):
    """`%r = op #map(%dim, %dim)[%symbol]`"""

    form = "_AFFINE_MAP_OP"
    effects = Effect.NONE

    map = Property(AFFINE_MAP)
    arguments = Operands(INDEX)  # the dimensions, then the symbols
    result = Result(INDEX)

    @classmethod
    def create(cls, map: AffineMap, arguments: Sequence[Value]) -> Self:
        return cls(arguments, [index], {"map": map})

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
        return cls.from_parsed(reader, map, reader.values(dims), reader.values(symbols), attributes)

    @classmethod
    def from_parsed(
        cls,
        reader: Reader,
        map: AffineMap,
        dims: list[Value],
        symbols: list[Value],
        attributes: Attributes,
    ) -> Self:
        return cls.build(attributes, map=map, arguments=dims + symbols, result=index)

    def print(self, p: Printer) -> str:
        symbols = f"[{p.join(self.symbols)}]" if self.symbols else ""
        return f" {p[self.map]}({p.join(self.dims)}){symbols}{p.attributes(self)}"

    def verify_self(self) -> None:
        if len(self.operands) != self.map.num_dims + self.map.num_symbols:
            raise self.error("operand count and affine map dimension and symbol count must match")


class Apply(MapOp, name="affine.apply"):
    @classmethod
    def from_parsed(
        cls,
        reader: Reader,
        map: AffineMap,
        dims: list[Value],
        symbols: list[Value],
        attributes: Attributes,
    ) -> Self:
        """It gets a result for each of the map's, and the verifier refuses any number but one."""
        if (len(dims), len(symbols)) != (map.num_dims, map.num_symbols):
            raise reader.error("dimension or symbol index mismatch")
        return cls(dims + symbols, [index] * len(map.results), {**(attributes or {}), "map": map})

    def verify_self(self) -> None:
        super().verify_self()
        if len(self.map.results) != 1:
            raise self.error("mapping must produce one value")


class Extremum(MapOp):
    """The least or the greatest of a map's results."""

    def verify_self(self) -> None:
        super().verify_self()
        if not self.map.results:
            raise self.error("affine map expect at least one result")


class Min(Extremum, name="affine.min"):
    pass


class Max(Extremum, name="affine.max"):
    pass

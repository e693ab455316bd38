"""Ops on the elements of a memref that an affine map picks."""

from collections.abc import Sequence
from typing import ClassVar, Self

from pyopt.dialects.affine.scope import verify_operands
from pyopt.dialects.affine.subscripts import Subscripts
from pyopt.dialects.affine.value_map import AffineValueMap
from pyopt.dialects.shaped.prefetch import HINTS_SYNTAX, Cache, Intent, Prefetching
from pyopt.ir import Effect, Mixed, Value
from pyopt.ir.attribute_kinds import AFFINE_MAP
from pyopt.ir.constraints import ANY, INDEX, MEMREF, shaped_of
from pyopt.ir.fields import Operand, Operands, Property, Result
from pyopt.ir.type_rules import derived
from pyopt.ir.types import VectorType, element_type
from pyopt.syntax import CustomOp, Notation

_ELEMENT = "$memref `[` custom<Subscripts>($map, $indices) `]`"
_VECTOR = shaped_of(VectorType, "vector", ANY)


class AffineAccess(CustomOp):
    """Each declares `memref` and `indices`, the operands of the map, in its own order."""

    notations: ClassVar[Sequence[type[Notation]]] = (Subscripts,)

    map = Property(AFFINE_MAP)
    memref: Operand
    indices: Operands

    @property
    def subscripts(self) -> AffineValueMap:
        return AffineValueMap.over(self.map, self.indices)

    @subscripts.setter
    def subscripts(self, applied: AffineValueMap) -> None:
        self.map, self.indices = applied.map, applied.operands

    def verify_self(self) -> None:
        if len(self.map.results) != self.memref.ranked_type.rank:
            raise self.error("affine map num results must equal memref rank")
        if len(self.indices) != self.map.num_dims + self.map.num_symbols:
            raise self.error("expects as many subscripts as affine map inputs")
        verify_operands(self, self.subscripts.dims, self.subscripts.symbols)


class Read(AffineAccess):
    memref = Operand(MEMREF, Effect.READ)
    indices = Operands(INDEX)


class Write(AffineAccess):
    value = Operand()
    memref = Operand(MEMREF, Effect.WRITE)
    indices = Operands(INDEX)

    @classmethod
    def create(
        cls, value: Value, memref: Value, subscripts: AffineValueMap | Sequence[Mixed]
    ) -> Self:
        at = AffineValueMap.listing(subscripts)
        return cls([value, memref, *at.operands], (), {"map": at.map})


class Load(Read, name="affine.load"):
    """Reads an element at affine subscripts."""

    syntax = f"{_ELEMENT} attr-dict `:` type($memref)"
    traits = (derived("result type matches the memref's", result=lambda memref: memref.element),)

    result = Result()

    @classmethod
    def create(cls, memref: Value, subscripts: AffineValueMap | Sequence[Mixed]) -> Self:
        at = AffineValueMap.listing(subscripts)
        return cls.build(memref=memref, map=at.map, indices=at.operands)


class Store(Write, name="affine.store"):
    """Writes an element at affine subscripts."""

    syntax = f"$value `,` {_ELEMENT} attr-dict `:` type($memref)"
    traits = (derived("value type matches the memref's", value=lambda memref: memref.element),)


class VectorLoad(Read, name="affine.vector_load"):
    """Reads a vector at affine subscripts."""

    syntax = f"{_ELEMENT} attr-dict `:` type($memref) `,` type($result)"

    result = Result(_VECTOR)

    def verify_self(self) -> None:
        super().verify_self()
        _verify_elements(self, self.result)


class VectorStore(Write, name="affine.vector_store"):
    """Writes a vector at affine subscripts."""

    syntax = f"$value `,` {_ELEMENT} attr-dict `:` type($memref) `,` type($value)"

    value = Operand(_VECTOR)

    def verify_self(self) -> None:
        super().verify_self()
        _verify_elements(self, self.value)


def _verify_elements(op: AffineAccess, vector: Value) -> None:
    if element_type(vector.type) is not element_type(op.memref.type):
        raise op.error("requires memref and vector types of the same elemental type")


class Prefetch(Prefetching, AffineAccess, name="affine.prefetch"):
    """Hints that the element at affine subscripts will soon be used."""

    syntax = f"{_ELEMENT} `,` {HINTS_SYNTAX} attr-dict `:` type($memref)"
    notations = (Subscripts, Intent, Cache)

    memref = Operand(MEMREF)
    indices = Operands(INDEX)

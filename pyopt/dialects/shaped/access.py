"""Ops that ask a shaped value for its rank, a size or an element."""

from collections.abc import Sequence
from typing import Self

from pyopt.ir import Effect, Value
from pyopt.ir.constraints import INDEX
from pyopt.ir.fields import Operand, Result
from pyopt.ir.types import element_type, index
from pyopt.syntax import CustomOp


class Rank(CustomOp):
    syntax = "$source attr-dict `:` type($source)"
    effects = Effect.NONE

    source = Operand()
    result = Result(INDEX)

    @classmethod
    def create(cls, source: Value) -> Self:
        return cls([source], [index])


class Dim(CustomOp):
    syntax = "attr-dict $source `,` $index `:` type($source)"
    result_name = "dim"
    effects = Effect.NONE

    source = Operand()
    index = Operand(INDEX)
    result = Result(INDEX)

    @classmethod
    def create(cls, source: Value, dim: Value) -> Self:
        return cls([source, dim], [index])


class ElementRead(CustomOp):
    """Gives the element at some indices. Each op names its own fields."""

    @classmethod
    def create(cls, source: Value, indices: Sequence[Value]) -> Self:
        return cls([source, *indices], [element_type(source.type)])

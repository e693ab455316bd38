"""Ops that ask a shaped value for its rank, a size or an element."""

from pyopt.ir import Attribute, Effect, Value
from pyopt.ir.constraints import INDEX
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.fields import Operand, Result
from pyopt.ir.types import shape_of
from pyopt.ir.values import constant_int
from pyopt.syntax import CustomOp


class Rank(CustomOp):
    syntax = "$source attr-dict `:` type($source)"
    effects = Effect.NONE

    source = Operand()
    result = Result(INDEX)


class Dim(CustomOp):
    syntax = "attr-dict $source `,` $index `:` type($source)"
    result_name = "dim"
    effects = Effect.NONE

    source = Operand()
    index = Operand(INDEX)
    result = Result(INDEX)


class ElementRead(CustomOp):
    """Gives the element at some indices. Each op names its own fields."""


def constant_dim(op: Dim) -> int | None:
    """The dimension that is asked for, if that is known and the source's type has it."""
    dim = constant_int(op.index)
    return dim if dim is not None and 0 <= dim < len(shape_of(op.source.type)) else None


def splat_element(value: Value) -> Attribute | None:
    """The one element of a constant whose elements are all equal."""
    constant = value.constant
    if isinstance(constant, DenseElementsAttr) and constant.is_splat:
        return constant.element()
    return None

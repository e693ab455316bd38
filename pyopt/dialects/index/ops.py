"""Arithmetic on indices, whose width is that of a pointer on the machine that runs them."""

from collections.abc import Sequence
from typing import Self

from pyopt.ir import Attribute, Effect, Type
from pyopt.ir.attribute_kinds import BOOL, case_kind, integer_kind
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.constraints import I1, INDEX, INTEGER
from pyopt.ir.enums import EnumAttr, Enumeration
from pyopt.ir.fields import Operand, Property, Result
from pyopt.ir.spelling import Speller
from pyopt.ir.traits import cast_error
from pyopt.ir.types import i1, index
from pyopt.syntax import CustomOp


class _Predicate(EnumAttr):
    def spell(self, p: Speller) -> str:
        return f"#index<cmp_predicate {self.value}>"


class _Predicates(Enumeration):
    def __call__(self, *words: str) -> EnumAttr:
        return _Predicate(self, super().__call__(*words).words)


_PREDICATES = _Predicates(
    "index.cmp_predicate",
    ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"),
    "::mlir::index::IndexCmpPredicate",
)


class Binary(CustomOp):
    syntax = "$lhs `,` $rhs attr-dict"
    effects = Effect.NONE

    lhs = Operand(INDEX)
    rhs = Operand(INDEX)
    result = Result(INDEX)


class Associative(Binary):
    is_commutative = True


class Division(Binary):
    def may_trap(self) -> bool:
        return True


class Shift(Binary):
    """Shifts the bits of `lhs` by `rhs` places."""


class Add(Associative, name="index.add"):
    """Adds two indices."""


class Sub(Binary, name="index.sub"):
    """Subtracts one index from another."""


class Mul(Associative, name="index.mul"):
    """Multiplies two indices."""


class DivS(Division, name="index.divs"):
    """Signed division, rounded toward zero."""


class DivU(Division, name="index.divu"):
    """Unsigned division, rounded down."""


class CeilDivS(Division, name="index.ceildivs"):
    """Signed division, rounded up."""


class CeilDivU(Division, name="index.ceildivu"):
    """Unsigned division, rounded up."""


class FloorDivS(Division, name="index.floordivs"):
    """Signed division, rounded down."""


class RemS(Division, name="index.rems"):
    """The remainder of a signed division, with the sign of the dividend."""


class RemU(Division, name="index.remu"):
    """The remainder of an unsigned division."""


class MaxS(Associative, name="index.maxs"):
    """The greater of two signed numbers."""


class MaxU(Associative, name="index.maxu"):
    """The greater of two unsigned numbers."""


class MinS(Associative, name="index.mins"):
    """The lesser of two signed numbers."""


class MinU(Associative, name="index.minu"):
    """The lesser of two unsigned numbers."""


class ShL(Shift, name="index.shl"):
    """Shifts bits to the left."""


class ShRS(Shift, name="index.shrs"):
    """Shifts bits to the right, filling with the sign bit."""


class ShRU(Shift, name="index.shru"):
    """Shifts bits to the right, filling with zeros."""


class And(Associative, name="index.and"):
    """Bitwise and."""


class Or(Associative, name="index.or"):
    """Bitwise or."""


class XOr(Associative, name="index.xor"):
    """Bitwise exclusive or."""


class Cmp(CustomOp, name="index.cmp"):
    """Compares two indices."""

    syntax = "keyword($predicate) `(` $lhs `,` $rhs `)` attr-dict"
    effects = Effect.NONE

    predicate = Property(case_kind(_PREDICATES).called("index comparison predicate kind"), "pred")
    lhs = Operand(INDEX)
    rhs = Operand(INDEX)
    result = Result(I1)


class Cast(CustomOp):
    """To or from an integer type. The last letter of the name says how it extends."""

    syntax = "$input attr-dict `:` type($input) `to` type($result)"
    effects = Effect.NONE

    input = Operand(INTEGER | INDEX)
    result = Result(INTEGER | INDEX)

    def verify_self(self) -> None:
        if (self.input.type is index) == (self.result.type is index):
            raise cast_error(self)


class CastS(Cast, name="index.casts"):
    """Converts between an index and a signed integer."""


class CastU(Cast, name="index.castu"):
    """Converts between an index and an unsigned integer."""


class SizeOf(CustomOp, name="index.sizeof"):
    """The width of an index, in bits."""

    syntax = "attr-dict"
    effects = Effect.NONE

    result = Result(INDEX)


class BoolConstant(CustomOp, name="index.bool.constant"):
    """A constant boolean."""

    syntax = "attr-dict $value"
    effects = Effect.NONE

    value = Property(BOOL)
    result = Result(I1)

    @property
    def constant_value(self) -> Attribute:
        return self.properties["value"]

    def result_names(self) -> Sequence[str]:
        return ("true" if self.value else "false",)


class Constant(CustomOp, name="index.constant"):
    """A constant index."""

    syntax = "attr-dict $value"
    effects = Effect.NONE

    value = Property(integer_kind(index, "index attribute"))
    result = Result(INDEX)

    @property
    def constant_value(self) -> Attribute:
        return self.properties["value"]

    @classmethod
    def materialize(cls, value: Attribute, type: Type) -> "Self | BoolConstant | None":  # type: ignore[override]
        if not isinstance(value, IntegerAttr) or value.type is not type or type not in (index, i1):
            return None
        return (cls if type is index else BoolConstant)((), [type], {"value": value})

    def result_names(self) -> Sequence[str]:
        return (f"idx{self.value}",)

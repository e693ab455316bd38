"""Arithmetic on indices, whose width is that of a pointer on the machine that runs them."""

from collections.abc import Sequence
from typing import Self

from pyopt.ir import Attribute, Effect, Type
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.constraints import BOOL, I1, INDEX, INTEGER, case_kind, integer_kind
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
    pass


class Add(Associative, name="index.add"):
    pass


class Sub(Binary, name="index.sub"):
    pass


class Mul(Associative, name="index.mul"):
    pass


class DivS(Division, name="index.divs"):
    pass


class DivU(Division, name="index.divu"):
    pass


class CeilDivS(Division, name="index.ceildivs"):
    pass


class CeilDivU(Division, name="index.ceildivu"):
    pass


class FloorDivS(Division, name="index.floordivs"):
    pass


class RemS(Division, name="index.rems"):
    pass


class RemU(Division, name="index.remu"):
    pass


class MaxS(Associative, name="index.maxs"):
    pass


class MaxU(Associative, name="index.maxu"):
    pass


class MinS(Associative, name="index.mins"):
    pass


class MinU(Associative, name="index.minu"):
    pass


class ShL(Shift, name="index.shl"):
    pass


class ShRS(Shift, name="index.shrs"):
    pass


class ShRU(Shift, name="index.shru"):
    pass


class And(Associative, name="index.and"):
    pass


class Or(Associative, name="index.or"):
    pass


class XOr(Associative, name="index.xor"):
    pass


class Cmp(CustomOp, name="index.cmp"):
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
    pass


class CastU(Cast, name="index.castu"):
    pass


class SizeOf(CustomOp, name="index.sizeof"):
    """The width of an index, in bits."""

    syntax = "attr-dict"
    effects = Effect.NONE

    result = Result(INDEX)


class BoolConstant(CustomOp, name="index.bool.constant"):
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
    syntax = "attr-dict $value"
    effects = Effect.NONE

    value = Property(integer_kind(index, "index attribute"))
    result = Result(INDEX)

    @classmethod
    def of(cls, value: int) -> Self:
        return cls.create(value)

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

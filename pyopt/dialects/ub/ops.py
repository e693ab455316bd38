"""The poison attribute, the op that gives it, and the end of a block that never runs."""

from typing import Final, Self

from pyopt.ir import Attribute, Effect, Type
from pyopt.ir.attribute_kinds import attribute_kind
from pyopt.ir.fields import Property, Result
from pyopt.syntax import CustomOp, DialectAttr


class PoisonAttr(DialectAttr, name="ub.poison"):
    pass


POISON: Final[Attribute] = PoisonAttr()


class Poison(CustomOp, name="ub.poison"):
    """A poison value, which stands for an undefined result."""

    syntax = "attr-dict (` ` `<` $value^ `>`)? `:` type($result)"
    effects = Effect.NONE

    value = Property(
        attribute_kind(PoisonAttr, "PoisonAttrInterface instance"), default=PoisonAttr()
    )
    result = Result()

    @property
    def constant_value(self) -> Attribute:
        return POISON

    @classmethod
    def materialize(cls, value: Attribute, type: Type) -> Self | None:
        return cls((), [type]) if value is POISON else None


class Unreachable(CustomOp, name="ub.unreachable"):
    """Ends a block that control never reaches."""

    syntax = "attr-dict"
    is_terminator = True

    def may_trap(self) -> bool:
        return True

"""The poison attribute, and the op that gives it."""

from typing import Final, Self

from pyopt.ir import Attribute, Effect, Type
from pyopt.ir.attributes import OpaqueAttr
from pyopt.ir.constraints import attribute_kind
from pyopt.ir.fields import Property, Result
from pyopt.syntax import Attributes, CustomOp, Printer, Reader

POISON: Final[Attribute] = OpaqueAttr("ub", "poison")

_POISON_KIND = attribute_kind(
    Attribute, "PoisonAttrInterface instance", lambda found: found is POISON
)


class Poison(CustomOp, name="ub.poison"):
    form = "_UB_POISON"
    effects = Effect.NONE

    value = Property(_POISON_KIND, default=POISON)
    result = Result()

    @property
    def constant_value(self) -> Attribute:
        return POISON

    @classmethod
    def materialize(cls, value: Attribute, type: Type) -> Self | None:
        return cls((), [type]) if value is POISON else None

    @classmethod
    def parse(
        cls, reader: Reader, attributes: Attributes, value: Attribute | None, type: Type
    ) -> Self:
        if value not in (None, POISON):
            raise reader.error("invalid kind of attribute specified")
        return cls((), [type], attributes)

    def print(self, p: Printer) -> str:
        return f"{p.attributes(self)} : {p[self.result.type]}"

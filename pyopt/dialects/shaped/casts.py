"""Casts between shaped types."""

from typing import Self

from pyopt.ir import DYNAMIC, Effect, Type, Value
from pyopt.ir.fields import Operand, Result
from pyopt.ir.types import RankedType
from pyopt.syntax import CastForm


class Conversion(CastForm):
    """The same data under another type."""

    effects = Effect.NONE

    source = Operand()
    result = Result()

    @classmethod
    def create(cls, source: Value, type: Type) -> Self:
        return cls([source], [type])

    @staticmethod
    def can_convert(source: Type, result: Type) -> bool:
        raise NotImplementedError

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        if not self.can_convert(source, result):
            raise self.error(
                f"operand type '{source}' and result type '{result}' are cast incompatible"
            )


class Cast(Conversion):
    """A conversion that only adds to or forgets what the type says of the value's shape."""

    result_name = "cast"

    @property
    def only_forgets(self) -> bool:
        """Whether the source's type says all that the result's does, so users can take that."""
        return keeps_static_sizes(self.result.type, self.source.type)


def keeps_static_sizes(old: Type, new: Type) -> bool:
    """Whether both are ranked and alike, and `new` has no `?` where `old` has a size."""
    return (
        isinstance(old, RankedType)
        and isinstance(new, RankedType)
        and (old.element, old.rank) == (new.element, new.rank)
        and getattr(old, "encoding", None) is getattr(new, "encoding", None)
        and all(b != DYNAMIC or a == DYNAMIC for a, b in zip(old.shape, new.shape, strict=True))
    )

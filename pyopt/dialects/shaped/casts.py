"""Casts between shaped types."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pyopt.ir import DYNAMIC, Effect, Type, Value
from pyopt.ir.fields import Operand, Result
from pyopt.ir.traits import cast_error
from pyopt.ir.types import AnyTensorType, MemRefType, RankedType, encoding_of
from pyopt.syntax import CustomOp

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


class Conversion(CustomOp):
    """The same data under another type."""

    syntax = "$source attr-dict `:` type($source) `to` type($result)"
    effects = Effect.NONE

    source = Operand()
    result = Result()

    @staticmethod
    def can_convert(source: Type, result: Type) -> bool:
        raise NotImplementedError

    def verify_self(self) -> None:
        if not self.can_convert(self.source.type, self.result.type):
            raise cast_error(self)


class Cast(Conversion):
    """A conversion that only adds to or forgets what the type says of the value's shape."""

    result_name = "cast"

    @property
    def only_forgets(self) -> bool:
        """Whether the source's type is at least as static, so users can take the source instead."""
        return keeps_static_sizes(self.result.type, self.source.type)

    @property
    def only_refines(self) -> bool:
        """Whether the result's type is at least as static, so the producer can give it directly."""
        return keeps_static_sizes(self.source.type, self.result.type)


def cast_to(builder: Builder, value: Value, type: Type) -> Value:
    """A tensor or memref under a compatible type, through a cast if it needs one."""
    if value.type is type:
        return value
    if isinstance(type, AnyTensorType):
        from pyopt.dialects import tensor

        return builder.emit(tensor.Cast.create(value, type))
    from pyopt.dialects import memref

    return builder.emit(memref.Cast.create(value, type))


def cast_each(builder: Builder, values: Iterable[Value], types: Iterable[Type]) -> list[Value]:
    return [cast_to(builder, value, type) for value, type in zip(values, types, strict=True)]


def before_cast(value: Value) -> Value:
    """The source of the cast that gives the value, if that only forgets; else the value."""
    cast = value.defined_by(Cast)
    return cast.source if cast and cast.only_forgets else value


def ranked_source(value: Value) -> Value | None:
    """The ranked memref that `value` is a cast of, if there is one."""
    cast = value.defined_by(Cast)
    return cast.source if cast and isinstance(cast.source.type, MemRefType) else None


def keeps_static_sizes(old: Type, new: Type) -> bool:
    """Whether both are ranked and alike, and `new` has no `?` where `old` has a size."""
    return (
        isinstance(old, RankedType)
        and isinstance(new, RankedType)
        and (old.element, old.rank) == (new.element, new.rank)
        and encoding_of(old) is encoding_of(new)
        and all(b != DYNAMIC or a == DYNAMIC for a, b in zip(old.shape, new.shape, strict=True))
    )

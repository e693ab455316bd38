"""What an operand or a result may be. Descriptions are upstream's, as users' tests match them."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pyopt.ir.types import (
    AnyMemRefType,
    AnyTensorType,
    FloatType,
    IntegerType,
    MemRefType,
    ShapedType,
    TensorType,
    Type,
    VectorType,
    i1,
    index,
)


class TypeConstraint:
    """The types that an operand or a result may have.

    If there is `only` one, a format may leave it out. A format reads only types of the `kind`.
    """

    def __init__(
        self,
        description: str,
        accepts: Callable[[Type], bool],
        *,
        kind: Any = Type,
        only: Type | None = None,
    ) -> None:
        self.description = description
        self.accepts = lru_cache(256)(accepts)
        self.kind = kind
        self.only = only

    def __or__(self, other: TypeConstraint) -> TypeConstraint:
        description = f"{self.description} or {other.description}"
        return TypeConstraint(description, lambda type: self.accepts(type) or other.accepts(type))

    def called(self, description: str) -> TypeConstraint:
        return TypeConstraint(description, self.accepts, kind=self.kind, only=self.only)

    def where(self, description: str, holds: Callable[[Any], bool]) -> TypeConstraint:
        """Narrowed by a condition, which is asked only about the types that this one accepts."""
        return TypeConstraint(
            description, lambda type: self.accepts(type) and holds(type), kind=self.kind
        )

    def like(self, description: str) -> TypeConstraint:
        """This scalar, or a vector or tensor of it."""
        return (self | shaped_of(VectorType | AnyTensorType, "", self)).called(description)


def instance_of(kind: Any, description: str) -> TypeConstraint:
    return TypeConstraint(description, lambda type: isinstance(type, kind), kind=kind)


def exactly(only: Type, description: str = "") -> TypeConstraint:
    description = description or str(only)
    return TypeConstraint(description, lambda found: found is only, kind=type(only), only=only)


def shaped_of(kind: Any, word: str, element: TypeConstraint) -> TypeConstraint:
    return TypeConstraint(
        f"{word} of {element.description} values",
        lambda type: isinstance(type, kind) and element.accepts(type.element),
        kind=kind,
    )


ANY = TypeConstraint("any type", lambda type: True)
INDEX = exactly(index)
I1 = exactly(i1, "1-bit signless integer")
INTEGER = instance_of(IntegerType, "integer")
SIGNLESS_INTEGER = TypeConstraint(
    "signless integer", lambda type: isinstance(type, IntegerType) and not type.signedness
)
FLOAT = instance_of(FloatType, "floating-point")
SHAPED = shaped_of(ShapedType, "shaped", ANY)
TENSOR = shaped_of(AnyTensorType, "tensor", ANY)
RANKED_TENSOR = shaped_of(TensorType, "ranked tensor", ANY)
MEMREF = shaped_of(MemRefType, "memref", ANY)
ANY_MEMREF = shaped_of(AnyMemRefType, "ranked or unranked memref", ANY)

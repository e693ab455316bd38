"""The builtin types."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Final, Literal, Self

from pyopt.ir.floats import FORMATS, FloatFormat
from pyopt.ir.spelling import Spelled, Speller

if TYPE_CHECKING:
    from pyopt.ir.attributes import Attribute

DYNAMIC: Final = -(2**63)
"""The size, stride or offset that is written `?`."""

_SHORT_DIALECT_FORM = re.compile(r"[A-Za-z][\w.]*(<.*>)?", re.ASCII | re.DOTALL)


class Type(Spelled):
    """Types are interned: compare them with `is` or `==`, at the same cost."""

    @property
    def representation(self) -> Type:
        """The builtin type that holds its values at run time. A dialect's type may name one."""
        return self


class IntegerType(Type):
    width: int
    signedness: Literal["", "s", "u"] = ""

    def wrap(self, value: int) -> int:
        """`value` cut to this width: non-negative if the type is unsigned or `i1`, else signed."""
        if self.signedness == "u" or self is i1:
            return to_unsigned(value, self.width)
        return to_signed(value, self.width)

    def spell(self, p: Speller) -> str:
        return f"{self.signedness}i{self.width}"


class IndexType(Type):
    @property
    def width(self) -> int:
        return 64

    def wrap(self, value: int) -> int:
        return to_signed(value, 64)

    def spell(self, p: Speller) -> str:
        return "index"


class FloatType(Type):
    name: str

    @cached_property
    def format(self) -> FloatFormat:
        return FORMATS[self.name]

    @property
    def width(self) -> int:
        return self.format.width

    def spell(self, p: Speller) -> str:
        return self.name


class ComplexType(Type):
    part: Type

    def spell(self, p: Speller) -> str:
        return f"complex<{p[self.part]}>"


class NoneType(Type):
    def spell(self, p: Speller) -> str:
        return "none"


class TupleType(Type):
    members: tuple[Type, ...]

    def __post_init__(self) -> None:
        if len(self.members) > 16:
            vars(self)["alias_prefix"] = "!tuple"

    def spell(self, p: Speller) -> str:
        return f"tuple<{p.join(self.members)}>"


class FunctionType(Type):
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]

    @property
    def representation(self) -> Type:
        sides = (
            tuple(each.representation for each in side) for side in (self.inputs, self.results)
        )
        return FunctionType(*sides)

    def spell(self, p: Speller) -> str:
        return f"({p.join(self.inputs)}) -> {spell_results(p, self.results)}"


class OpaqueType(Type):
    """A type of another dialect, kept as it was written: `!dialect.body`."""

    dialect: str
    body: str

    def spell(self, p: Speller) -> str:
        return "!" + spell_dialect_symbol(self.dialect, self.body)


class ShapedType(Type):
    """A tensor, memref or vector, whose rank may be unknown."""

    if TYPE_CHECKING:

        @property
        def element(self) -> Type: ...

    def with_element(self, element: Type) -> Self:
        return self._changed("element", element)

    def _changed(self, field: str, value: object) -> Self:
        return type(self)(*(value if n == field else getattr(self, n) for n in self.fields))


class RankedType(ShapedType):
    shape: tuple[int, ...]
    element: Type

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def is_static(self) -> bool:
        return DYNAMIC not in self.shape

    @cached_property
    def size(self) -> int:
        """The number of elements, or `DYNAMIC`."""
        return math.prod(self.shape) if self.is_static else DYNAMIC

    def with_shape(self, shape: Iterable[int]) -> Self:
        return self._changed("shape", tuple(shape))

    def _spell_shape(self, p: Speller) -> str:
        return "".join(f"{spell_size(size)}x" for size in self.shape) + p[self.element]


class TensorType(RankedType):
    encoding: Attribute | None = None

    def spell(self, p: Speller) -> str:
        encoding = "" if self.encoding is None else f", {p[self.encoding]}"
        return f"tensor<{self._spell_shape(p)}{encoding}>"


class MemRefType(RankedType):
    layout: Attribute | None = None  # None is the identity, and the only way to say so
    memory_space: Attribute | None = None

    @property
    def has_identity_layout(self) -> bool:
        """Whether it has no layout, or `strided<[1]>`, which stands for the identity map too."""
        return self.layout is None or getattr(self.layout, "is_identity", False)

    def spell(self, p: Speller) -> str:
        shape = self._spell_shape(p)
        extras = (item for item in (self.layout, self.memory_space) if item is not None)
        return f"memref<{', '.join([shape, *(item.spell_short(p) for item in extras)])}>"


class VectorType(RankedType):
    scalable: frozenset[int] = frozenset()  # the dimensions that are written `[4]`

    def spell(self, p: Speller) -> str:
        sizes = (f"[{n}]x" if i in self.scalable else f"{n}x" for i, n in enumerate(self.shape))
        return f"vector<{''.join(sizes)}{p[self.element]}>"


class UnrankedTensorType(ShapedType):
    element: Type

    def spell(self, p: Speller) -> str:
        return f"tensor<*x{p[self.element]}>"


class UnrankedMemRefType(ShapedType):
    element: Type
    memory_space: Attribute | None = None

    def spell(self, p: Speller) -> str:
        space = "" if self.memory_space is None else f", {self.memory_space.spell_short(p)}"
        return f"memref<*x{p[self.element]}{space}>"


i1: Final = IntegerType(1)
i8: Final = IntegerType(8)
i16: Final = IntegerType(16)
i32: Final = IntegerType(32)
i64: Final = IntegerType(64)
index: Final = IndexType()
f16: Final = FloatType("f16")
bf16: Final = FloatType("bf16")
f32: Final = FloatType("f32")
f64: Final = FloatType("f64")

AnyTensorType = TensorType | UnrankedTensorType
AnyMemRefType = MemRefType | UnrankedMemRefType
IntegerOrIndexType = IntegerType | IndexType
NumberType = IntegerType | IndexType | FloatType


def to_unsigned(value: int, width: int) -> int:
    return value & ((1 << width) - 1)


def to_signed(value: int, width: int) -> int:
    half = 1 << width >> 1
    return to_unsigned(value + half, width) - half


def element_type(type: Type) -> Type:
    """A shaped type's element, or else the type itself."""
    return type.element if isinstance(type, ShapedType) else type


def with_element(type: Type, element: Type) -> Type:
    """`element` in the shape of `type`, which may be a scalar."""
    return type.with_element(element) if isinstance(type, ShapedType) else element


def shape_of(type: Type) -> tuple[int, ...]:
    """A ranked type's shape; any other type counts as a scalar."""
    return type.shape if isinstance(type, RankedType) else ()


def encoding_of(type: Type) -> Attribute | None:
    """A ranked tensor's encoding; no other type has one."""
    return type.encoding if isinstance(type, TensorType) else None


def compatible_sizes(first: Sequence[int], second: Sequence[int]) -> bool:
    """Whether the two could be equal at run time."""
    return len(first) == len(second) and all(
        a == b or DYNAMIC in (a, b) for a, b in zip(first, second, strict=True)
    )


def compatible_shapes(first: Type, second: Type) -> bool:
    """Whether the types are both scalars, or both shaped with shapes that could be equal."""
    if isinstance(first, RankedType) and isinstance(second, RankedType):
        return compatible_sizes(first.shape, second.shape)
    return isinstance(first, ShapedType) == isinstance(second, ShapedType)


def spell_size(size: int) -> str:
    return "?" if size == DYNAMIC else str(size)


def spell_results(p: Speller, types: Sequence[Type]) -> str:
    """What follows an arrow: a lone type needs no parentheses, unless it has an arrow itself."""
    if len(types) == 1 and not isinstance(types[0], FunctionType):
        return p[types[0]]
    return f"({p.join(types)})"


def spell_dialect_symbol(dialect: str, body: str) -> str:
    return f"{dialect}.{body}" if _SHORT_DIALECT_FORM.fullmatch(body) else f"{dialect}<{body}>"

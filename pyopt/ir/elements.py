"""Constants of shaped type: `dense<...>`, `sparse<...>` and `dense_resource<...>`."""

from __future__ import annotations

import struct
from binascii import a2b_hex
from collections.abc import Iterable, Sequence
from typing import ClassVar

from pyopt.ir.attributes import ArrayAttr, Attribute, FloatAttr, IntegerAttr, spell_number
from pyopt.ir.data_layout import store_size
from pyopt.ir.limits import MAX_ATTRIBUTE_SIZE
from pyopt.ir.spelling import Speller, name_or_quoted, quoted
from pyopt.ir.types import ComplexType, FloatType, NumberType, RankedType, Type, i1, to_unsigned

_STRUCT_CODES = {1: "B", 2: "H", 4: "I", 8: "Q"}


class ElementsAttr(Attribute):
    recent_limit: ClassVar[int] = 0  # weights must not outlive their module

    type: RankedType

    def spell(self, p: Speller) -> str:
        return f"{self.spell_untyped(p)} : {p[self.type]}"

    def spell_untyped(self, p: Speller) -> str:
        if p.elide_above is not None and self.type.size > p.elide_above and not self.is_splat:
            return "dense_resource<__elided__>"
        return self._spell_contents(p)

    @property
    def is_splat(self) -> bool:
        """Whether one stored element stands for all."""
        return False

    def _spell_contents(self, p: Speller) -> str:
        raise NotImplementedError


class DenseElementsAttr(ElementsAttr):
    """Numbers in row-major order. Build one with `of`, `splat`, `from_numbers` or `from_bytes`."""

    # Little-endian, in whole bytes for each number; just one element for a splat.
    data: bytes | memoryview

    @staticmethod
    def from_bytes(type: RankedType, data: bytes) -> DenseElementsAttr:
        stride = element_bytes(type.element)
        if data.startswith(memoryview(data)[stride:]):  # each element equals the one before it
            data = data[:stride]
        return DenseElementsAttr(type, data)

    @staticmethod
    def from_numbers(type: RankedType, numbers: Sequence[int]) -> DenseElementsAttr:
        """From integers or float bits, two for each complex element."""
        scalar = scalar_type(type.element)
        size, mask = element_bytes(scalar), to_unsigned(-1, scalar.width)
        if code := _STRUCT_CODES.get(size):
            data = struct.pack(f"<{len(numbers)}{code}", *[number & mask for number in numbers])
        else:
            data = b"".join([(number & mask).to_bytes(size, "little") for number in numbers])
        return DenseElementsAttr.from_bytes(type, data)

    @staticmethod
    def of(type: RankedType, elements: Iterable[Attribute]) -> DenseElementsAttr:
        """From scalar attributes; a complex element is an array of two."""
        return DenseElementsAttr.from_numbers(type, [n for e in elements for n in _numbers_of(e)])

    @staticmethod
    def splat(type: RankedType, element: Attribute) -> DenseElementsAttr:
        return DenseElementsAttr.of(type, [element])

    @property
    def is_splat(self) -> bool:
        return len(self.data) == element_bytes(self.type.element)

    def numbers(self) -> Sequence[int]:
        """The stored integers or float bits: those of one element, for a splat."""
        return _unpack(self.data, scalar_type(self.type.element))

    @property
    def is_listable(self) -> bool:
        """Whether `listed` may be called: a few bytes of splat can stand for any number."""
        return self.type.size <= MAX_ATTRIBUTE_SIZE

    def listed(self) -> tuple[int, ...]:
        """The numbers of every element, for an attribute that an op uses as a list."""
        return tuple(self.numbers()) * (self.type.size if self.is_splat else 1)

    def element_at(self, indices: Sequence[int]) -> Attribute | None:
        """The element with these indices, unless they are out of bounds."""
        position = row_major_position(indices, self.type.shape)
        return None if position is None else self.element(position)

    def element(self, position: int = 0) -> Attribute:
        """The element at a row-major position."""
        stride, scalar = element_bytes(self.type.element), scalar_type(self.type.element)
        start = 0 if self.is_splat else position * stride
        parts = [_scalar(n, scalar) for n in _unpack(self.data[start : start + stride], scalar)]
        return parts[0] if len(parts) == 1 else ArrayAttr(tuple(parts))

    def elements(self) -> list[Attribute]:
        """Every element. A splat is spelt out, so ask `is_splat` first."""
        return [self.element(position) for position in range(self.type.size)]

    def with_type(self, type: RankedType) -> DenseElementsAttr:
        """The same bytes in another shape, or as another element type of the same width."""
        return DenseElementsAttr(type, self.data)

    def _spell_contents(self, p: Speller) -> str:
        return f"dense<{self.spell_literal(p.hex_above)}>"

    def spell_literal(self, hex_above: int | None) -> str:
        if not self.is_splat and hex_above is not None and self.type.size > hex_above:
            data = _pack_bits(bytes(self.data)) if self.type.element is i1 else self.data
            return f'"0x{data.hex().upper()}"'
        scalar = scalar_type(self.type.element)
        texts = [spell_number(number, scalar) for number in self.numbers()]
        if isinstance(self.type.element, ComplexType):
            texts = [f"({re},{im})" for re, im in zip(texts[::2], texts[1::2], strict=True)]
        return _nest(texts, self.type.shape)


def row_major_position(indices: Sequence[int], shape: Sequence[int]) -> int | None:
    """An element's position among all, if it is within a static shape."""
    position = 0
    for index, size in zip(indices, shape, strict=True):
        if not 0 <= index < size:
            return None
        position = position * size + index
    return position


class DenseStringsAttr(ElementsAttr):
    """`dense<["a", "b"]>`, for element types that are not numbers."""

    values: tuple[str, ...]

    @property
    def is_splat(self) -> bool:
        return len(self.values) == 1

    def _spell_contents(self, p: Speller) -> str:
        return f"dense<{self.spell_literal(None)}>"

    def spell_literal(self, hex_above: int | None) -> str:
        return _nest([quoted(value) for value in self.values], self.type.shape)


class SparseElementsAttr(ElementsAttr):
    indices: DenseElementsAttr
    values: DenseElementsAttr | DenseStringsAttr

    def element_at(self, position: Sequence[int]) -> Attribute | None:
        """The element with these indices, which is zero unless listed. None for strings."""
        if not isinstance(self.values, DenseElementsAttr):
            return None
        rank = self.type.rank
        listed = [*self.indices.numbers()] * (rank if self.indices.is_splat else 1)
        for number in range(self.values.type.size):
            if listed[number * rank : (number + 1) * rank] == list(position):
                return self.values.element(number)
        return DenseElementsAttr(self.type, bytes(element_bytes(self.type.element))).element()

    def _spell_contents(self, p: Speller) -> str:
        if not self.indices.type.size:
            return "sparse<>"
        values = self.values.spell_literal(p.hex_above)
        return f"sparse<{self.indices.spell_literal(None)}, {values}>"


ExternalResources = dict[tuple[str, str], list[tuple[str, bytes]]]
"""What other tools and dialects keep beside the IR: keys and their text, by section and owner."""


class Resource:
    """A named blob from a file's `{-# ... #-}` section, kept as its span of the input."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.digits: bytes | memoryview | None = None  # upper-case hex: alignment, then the data

    def decode(self) -> bytes | None:
        """The data, or None where the file left it out."""
        return None if self.digits is None else a2b_hex(self.digits[8:])


class DenseResourceAttr(ElementsAttr):
    resource: Resource

    def spell_untyped(self, p: Speller) -> str:
        return f"dense_resource<{name_or_quoted(self.resource.name)}>"


def scalar_type(element: Type) -> NumberType:
    """The type of the numbers that an element is made of."""
    scalar = element.part if isinstance(element, ComplexType) else element
    if not isinstance(scalar, NumberType):
        raise TypeError(f"{element} is not a numeric type")
    return scalar


def element_bytes(element: Type) -> int:
    """In the data of an attribute, which has no padding."""
    size = store_size(scalar_type(element))
    return 2 * size if isinstance(element, ComplexType) else size


def _unpack(data: bytes | memoryview, scalar: NumberType) -> Sequence[int]:
    size = element_bytes(scalar)
    numbers: Sequence[int]
    if code := _STRUCT_CODES.get(size):
        numbers = struct.unpack(f"<{len(data) // size}{code}", data)
    else:
        numbers = [int.from_bytes(data[i : i + size], "little") for i in range(0, len(data), size)]
    return numbers if isinstance(scalar, FloatType) else [scalar.wrap(n) for n in numbers]


def _scalar(number: int, type: NumberType) -> Attribute:
    return FloatAttr(number, type) if isinstance(type, FloatType) else IntegerAttr(number, type)


def _numbers_of(element: Attribute) -> list[int]:
    if isinstance(element, ArrayAttr):
        return [number for part in element.items for number in _numbers_of(part)]
    if isinstance(element, FloatAttr):
        return [element.bits]
    if isinstance(element, IntegerAttr):
        return [element.value]
    raise TypeError(f"{element} is not a number")


def _pack_bits(data: bytes) -> bytes:
    digits = data[::-1].translate(bytes.maketrans(b"\0\1", b"01"))
    return int(digits, 2).to_bytes((len(data) + 7) // 8, "little")


def _nest(texts: list[str], shape: tuple[int, ...]) -> str:
    if len(texts) <= 1:
        return "".join(texts)
    for size in reversed(shape):
        texts = [f"[{', '.join(texts[i : i + size])}]" for i in range(0, len(texts), size)]
    return texts[0]

"""Values as mlir-runner's libraries write them. An undefined element is `?`."""

import math
from collections.abc import Sequence
from typing import Any

from pyopt.ir import Type
from pyopt.ir.types import ComplexType, FloatType, i8, index, to_unsigned
from pyopt.runtime.arrays import Array

PUNCTUATION = {"no_punctuation": "", "newline": "\n", "comma": ", ", "open": "( ", "close": " )"}


def spell_number(number: Any, type: Type) -> str:
    if isinstance(type, ComplexType):
        return f"({spell_number(number.real, type.part)},{spell_number(number.imag, type.part)})"
    if not isinstance(type, FloatType):
        return str(to_unsigned(int(number), 64) if type is index else int(number))
    is_negative_nan = math.isnan(number) and math.copysign(1, number) < 0
    return "-nan" if is_negative_nan else f"{float(number):g}"


def spell_vector(vector: Array, element: Type, is_scalar: bool = False) -> str:
    """`( ( 1, 2 ), ( 3, 4 ) )`"""
    texts = _spell_elements(vector, element)
    for size, count in _levels(() if is_scalar else vector.shape or (1,)):
        rows = (PUNCTUATION["comma"].join(row) for row in _rows(texts, size, count))
        texts = [PUNCTUATION["open"] + row + PUNCTUATION["close"] for row in rows]
    return texts[0]


def spell_memref(contents: Array, element: Type) -> str:
    """Brackets, a line for each row, and a gap that grows with the depth."""
    texts, shape = _spell_elements(contents, element), contents.shape or (1,)
    if element is i8:  # which C++ takes for characters
        texts = [text if text == "?" else _character(int(text)) for text in texts]
    for depth, (size, count) in zip(range(len(shape), 0, -1), _levels(shape), strict=True):
        separator = ", " + "\n" * (depth < len(shape)) + " " * depth
        texts = [f"[{separator.join(row)}]" for row in _rows(texts, size, count)]
    return texts[0]


def _spell_elements(array: Array, element: Type) -> list[str]:
    pairs = zip(array.data.flat, array.mask.flat, strict=True)
    return ["?" if is_undefined else spell_number(each, element) for each, is_undefined in pairs]


def _character(code: int) -> str:
    return bytes([code % 256]).decode(errors="surrogateescape")


def _levels(shape: Sequence[int]) -> list[tuple[int, int]]:
    """For each dimension, innermost first: how long its rows are, and how many there are."""
    return [(shape[dim], math.prod(shape[:dim])) for dim in reversed(range(len(shape)))]


def _rows(texts: list[str], size: int, count: int) -> list[list[str]]:
    return [texts[row * size : (row + 1) * size] for row in range(count)]

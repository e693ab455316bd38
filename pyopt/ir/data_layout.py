"""How many bits and bytes a type takes, as LLVM lays it out for a 64-bit machine."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from pyopt.ir.rounding import ceildiv, power_of_two, round_up
from pyopt.ir.types import ComplexType, NumberType, Type, VectorType

POINTER_BITS = 64
_MAX_SCALAR_ALIGNMENT = 16


class Footprint(NamedTuple):
    """In bytes. The size is the distance from one to the next in memory, so it has the padding."""

    size: int
    alignment: int


class Aggregate(Type):
    """A dialect's type that is made of others."""

    def footprint(self) -> Footprint:
        raise NotImplementedError


def bit_width(type: Type) -> int:
    """The bits that hold a value. What has no width of its own counts as a pointer."""
    if isinstance(type, ComplexType):
        return 2 * bit_width(type.part)
    if isinstance(type, VectorType):
        return type.size * bit_width(type.element)
    return type.width if isinstance(type, NumberType) else POINTER_BITS


def row_bits(type: VectorType) -> int:
    """The number of bits along the last dimension."""
    return bit_width(type.element) * (type.shape[-1] if type.rank else 1)


def store_size(type: Type) -> int:
    """The whole bytes that hold `bit_width` bits."""
    return _bytes_for(bit_width(type))


def footprint(type: Type) -> Footprint:
    """A vector is an array of its rows, each of which is padded to a power of two."""
    if isinstance(type, Aggregate):
        return type.footprint()
    if isinstance(type, ComplexType):
        return array_footprint(type.part, 2)
    if isinstance(type, VectorType):
        row = power_of_two(_bytes_for(row_bits(type)))
        return Footprint(row * math.prod(type.shape[:-1]), row)
    alignment = min(power_of_two(store_size(type)), _MAX_SCALAR_ALIGNMENT)
    return Footprint(round_up(store_size(type), alignment), alignment)


def array_footprint(element: Type, count: int) -> Footprint:
    size, alignment = footprint(element)
    return Footprint(size * count, alignment)


def struct_footprint(members: Iterable[Type], is_packed: bool = False) -> Footprint:
    """Unless it is packed, each member starts at a multiple of its alignment."""
    end, strictest = 0, 1
    for size, alignment in map(footprint, members):
        alignment = 1 if is_packed else alignment
        end, strictest = round_up(end, alignment) + size, max(strictest, alignment)
    return Footprint(round_up(end, strictest), strictest)


def _bytes_for(bits: int) -> int:
    return max(ceildiv(bits, 8), 1)

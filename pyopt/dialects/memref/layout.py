"""Where a memref's elements lie: strides and an offset, however its layout is written."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from pyopt.ir import DYNAMIC, AffineExpr, AffineMap, Value
from pyopt.ir.affine import Binary, Constant, Dim, Symbol
from pyopt.ir.affine.simplify import simplify
from pyopt.ir.attributes import StridedLayoutAttr
from pyopt.ir.types import AnyMemRefType, MemRefType, to_signed


class Layout(NamedTuple):
    """Element `(i, j)` lies at `offset + i * strides[0] + j * strides[1]`. Any may be `DYNAMIC`."""

    strides: tuple[int, ...]
    offset: int = 0


def times(first: int, second: int) -> int:
    """The product of numbers that may be `DYNAMIC`."""
    if DYNAMIC in (first, second) and first and second:
        return DYNAMIC
    return to_signed(first * second, 64)


def plus(first: int, second: int) -> int:
    return DYNAMIC if DYNAMIC in (first, second) else to_signed(first + second, 64)


def memref_type(value: Value) -> MemRefType:
    """The value's type, where the verifier has shown that it is a ranked memref."""
    assert isinstance(value.type, MemRefType), value.type
    return value.type


@lru_cache(256)
def find_layout(type: MemRefType) -> Layout | None:
    """None if the layout is an affine map that no strides can express."""
    match type.layout:
        case StridedLayoutAttr(strides=strides, offset=offset):
            return Layout(strides, offset)
        case AffineMap(results=[address]):
            return _layout_of_address(simplify(address), type.rank)
        case None:
            return Layout(_row_major_strides(type.shape))
    return None


def layout_of(type: MemRefType) -> Layout:
    """The layout of a type that is known to be strided."""
    layout = find_layout(type)
    assert layout is not None, type
    return layout


def layout_map(type: MemRefType) -> AffineMap:
    """The layout as a map of the indices, however it is written."""
    if isinstance(type.layout, StridedLayoutAttr):
        return _address_map(Layout(type.layout.strides, type.layout.offset))
    return type.layout if isinstance(type.layout, AffineMap) else AffineMap.identity(type.rank)


def strided_like(type: MemRefType, shape: Iterable[int], layout: Layout) -> MemRefType:
    """A type with the elements and memory space of another, and an explicit strided layout."""
    return MemRefType(tuple(shape), type.element, StridedLayoutAttr(*layout), type.memory_space)


def contiguous_like(type: AnyMemRefType, shape: Iterable[int]) -> MemRefType:
    return MemRefType(tuple(shape), type.element, None, type.memory_space)


def is_fully_static(type: MemRefType) -> bool:
    """Whether the type alone says how many elements there are and where each lies."""
    return type.is_static and not layout_symbol_count(type)


def has_adjacent_rows(type: MemRefType) -> bool:
    """Whether one step past the end of a row is certain to be the start of the next."""
    if type.rank <= 1 or type.has_identity_layout:
        return True
    if (layout := find_layout(type)) is None:
        return False
    step = layout.strides[-1]
    for dim in reversed(range(type.rank - 1)):
        step = times(step, type.shape[dim + 1])
        if type.shape[dim] != 1 and (step == DYNAMIC or step != layout.strides[dim]):
            return False
    return True


def has_unit_last_stride(type: MemRefType) -> bool:
    layout = find_layout(type)
    return layout is not None and layout.strides[-1:] in ((), (1,))


def may_repeat_elements(type: MemRefType) -> bool:
    """Whether the layout shows that two positions may have one address."""
    if (layout := find_layout(type)) is None:
        return not getattr(type.layout, "is_permutation", False)
    if type.layout is None:
        return False
    reach = 0  # the farthest address that the dimensions of smaller stride lead to
    dims = zip(layout.strides, type.shape, strict=True)
    known = [(abs(stride), size) for stride, size in dims if stride != DYNAMIC and size != 1]
    for stride, size in sorted(known):
        if stride <= reach:
            return True
        reach += stride * (1 if size == DYNAMIC else size - 1)
    return False


def layout_symbol_count(type: MemRefType) -> int:
    """How many numbers of the layout are given only when such a memref is allocated."""
    if isinstance(type.layout, StridedLayoutAttr):
        return (type.layout.offset, *type.layout.strides).count(DYNAMIC)
    return type.layout.num_symbols if isinstance(type.layout, AffineMap) else 0


def with_canonical_layout(type: MemRefType) -> MemRefType:
    """The one spelling of the type's layout: none for row-major order, or else a simplified map."""
    if type.layout is None or len((map := layout_map(type)).results) != 1:
        return type
    address = simplify(map.results[0])
    if map.is_identity or (address is _row_major_address(type.shape)):
        return contiguous_like(type, type.shape) if type.shape or not map.num_symbols else type
    if not type.shape:
        return type
    map = map.with_results([address])
    return MemRefType(type.shape, type.element, None if map.is_identity else map, type.memory_space)


def _row_major_strides(shape: Sequence[int]) -> tuple[int, ...]:
    """Like upstream, this leaves the strides before an empty dimension unknown."""
    strides, step = [], 1
    for size in reversed(shape):
        strides.append(step)
        step = times(step, size or DYNAMIC) if step != DYNAMIC else DYNAMIC
    return tuple(reversed(strides))


def _address_map(layout: Layout) -> AffineMap:
    """The map from indices to a position, with a symbol for each dynamic number."""
    symbols = count()
    offset, *strides = (
        Symbol(next(symbols)) if number == DYNAMIC else Constant(number)
        for number in (layout.offset, *layout.strides)
    )
    address = sum((Dim(dim) * stride for dim, stride in enumerate(strides)), offset)
    return AffineMap(len(strides), next(symbols), (address,))


def _row_major_address(shape: Sequence[int]) -> AffineExpr:
    """Its terms and symbols start from the last dimension, which decides how it is simplified."""
    symbols = count()
    address: AffineExpr = Constant(0)
    for dim, stride in reversed(list(enumerate(_row_major_strides(shape)))):
        address += Dim(dim) * (Symbol(next(symbols)) if stride == DYNAMIC else stride)
    return simplify(address)


def _layout_of_address(address: AffineExpr, rank: int) -> Layout | None:
    coefficients: list[AffineExpr] = [Constant(0)] * (rank + 1)  # the last one is the offset
    pending: list[tuple[AffineExpr, AffineExpr]] = [(address, Constant(1))]
    while pending:
        term, factor = pending.pop()
        match term:
            case Dim():
                coefficients[term.position] += factor
            case Binary(operator="+"):
                pending += (term.rhs, factor), (term.lhs, factor)
            case Binary(operator="*"):
                scaled, scale = (term.lhs, term.rhs) if term.lhs.dims else (term.rhs, term.lhs)
                pending.append((scaled, factor * scale))
            case Binary():
                return None
            case _:
                coefficients[rank] += term * factor
    *strides, offset = (
        each.value if isinstance(each, Constant) else DYNAMIC
        for each in map(simplify, coefficients)
    )
    return Layout(tuple(strides), offset)

"""Ops that change what a memref's type says, and leave the memref as it is."""

from pyopt.dialects import shaped
from pyopt.dialects.memref.layout import Layout, find_layout
from pyopt.ir import DYNAMIC, Type
from pyopt.ir.constraints import ANY_MEMREF
from pyopt.ir.fields import Operand, Result
from pyopt.ir.interfaces import ViewLike
from pyopt.ir.types import (
    AnyMemRefType,
    MemRefType,
    UnrankedMemRefType,
    compatible_shapes,
    compatible_sizes,
)


class Cast(shaped.Cast, ViewLike, name="memref.cast"):
    """The same memref, under a type that says more or less about it."""

    source = Operand(ANY_MEMREF)
    result = Result(ANY_MEMREF)

    @staticmethod
    def can_convert(source: Type, result: Type) -> bool:
        if not (isinstance(source, AnyMemRefType) and isinstance(result, AnyMemRefType)):
            return False
        if (source.element, source.memory_space) != (result.element, result.memory_space):
            return False
        if isinstance(source, UnrankedMemRefType) or isinstance(result, UnrankedMemRefType):
            return type(source) is not type(result)
        if not compatible_shapes(source, result):
            return False
        if source.layout is result.layout:
            return True
        old, new = find_layout(source), find_layout(result)
        return bool(old and new and compatible_sizes(_numbers(old), _numbers(new)))

    @property
    def only_forgets(self) -> bool:
        return super().only_forgets and layout_implies(self.source.type, self.result.type)


def layout_implies(source: Type, result: Type) -> bool:
    """Whether, of two compatible types, the first has every stride and offset of the second."""
    if not (isinstance(source, MemRefType) and isinstance(result, MemRefType)):
        return False
    old, new = find_layout(source), find_layout(result)
    if not (old and new):
        return False
    pairs = zip(_numbers(old), _numbers(new), strict=True)
    return all(before != DYNAMIC or after == DYNAMIC for before, after in pairs)


def _numbers(layout: Layout) -> tuple[int, ...]:
    return (layout.offset, *layout.strides)


class MemorySpaceCast(shaped.Conversion, ViewLike, name="memref.memory_space_cast"):
    """The same memref, in another memory space."""

    result_name = "memspacecast"

    source = Operand(ANY_MEMREF)
    result = Result(ANY_MEMREF)

    @staticmethod
    def can_convert(source: Type, result: Type) -> bool:
        """The types may differ in nothing but their memory spaces."""
        return type(source) is type(result) and all(
            getattr(source, field) == getattr(result, field)
            for field in source.fields
            if field != "memory_space"
        )

"""The memref dialect: buffers, views of them, and access to their elements."""

from pyopt.dialects.memref.access import Copy, ElementAccess, Load, Prefetch, Store
from pyopt.dialects.memref.allocation import (
    Alloc,
    Alloca,
    AllocaScope,
    AllocaScopeReturn,
    Allocation,
    Dealloc,
    Realloc,
)
from pyopt.dialects.memref.atomics import AtomicRMW, AtomicYield, GenericAtomicRMW
from pyopt.dialects.memref.casts import Cast, MemorySpaceCast
from pyopt.dialects.memref.dma import DmaStart, DmaWait
from pyopt.dialects.memref.globals import GetGlobal, Global
from pyopt.dialects.memref.layout import Layout, find_layout, layout_of, memref_type
from pyopt.dialects.memref.metadata import (
    AssumeAlignment,
    Dim,
    DistinctObjects,
    ExtractAlignedPointerAsIndex,
    ExtractStridedMetadata,
    Rank,
)
from pyopt.dialects.memref.reshapes import CollapseShape, ExpandShape, Reassociation, Reshape
from pyopt.dialects.memref.subview import SubView
from pyopt.dialects.memref.views import ReinterpretCast, Transpose, View

__all__ = [
    "Alloc",
    "Alloca",
    "AllocaScope",
    "AllocaScopeReturn",
    "Allocation",
    "AssumeAlignment",
    "AtomicRMW",
    "AtomicYield",
    "Cast",
    "CollapseShape",
    "Copy",
    "Dealloc",
    "Dim",
    "DistinctObjects",
    "DmaStart",
    "DmaWait",
    "ElementAccess",
    "ExpandShape",
    "ExtractAlignedPointerAsIndex",
    "ExtractStridedMetadata",
    "GenericAtomicRMW",
    "GetGlobal",
    "Global",
    "Layout",
    "Load",
    "MemorySpaceCast",
    "Prefetch",
    "Rank",
    "Realloc",
    "Reassociation",
    "ReinterpretCast",
    "Reshape",
    "Store",
    "SubView",
    "Transpose",
    "View",
    "find_layout",
    "layout_of",
    "memref_type",
]

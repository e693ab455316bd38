"""Ops that make a copy or an allocation explicit, so that a script can go on with it."""

from collections.abc import Sequence

from pyopt.dialects.transform.base import InPlaceForm, ReplacingForm
from pyopt.dialects.transform.types import AnyOpType, AnyValueType
from pyopt.ir.attribute_kinds import ANY_ATTRIBUTE, STRING
from pyopt.ir.constraints import exactly
from pyopt.ir.fields import Flag, OptionalProperty, Property, Result

_COPIES = ("bufferization.materialize_in_destination", "memref.copy", "linalg.copy")
_ALLOCATIONS = ("memref.alloc", "memref.alloca")


class BufferizeToAllocation(InPlaceForm, name="transform.structured.bufferize_to_allocation"):
    """Lets each target work in a new buffer, and gives those buffers and the new ops."""

    consumes = (0,)

    memory_space = OptionalProperty(ANY_ATTRIBUTE)
    memcpy_op = Property(STRING, default=_COPIES[0])
    alloc_op = Property(STRING, default=_ALLOCATIONS[0])
    bufferize_destination_only = Flag()
    emit_dealloc = Flag()
    allocated_buffer = Result(exactly(AnyValueType()))
    new_ops = Result(exactly(AnyOpType()))

    def consumed_operands(self) -> Sequence[int]:
        return () if self.bufferize_destination_only else self.consumes

    def verify_self(self) -> None:
        if self.memcpy_op not in _COPIES:
            raise self.error("unsupported memcpy op")
        if self.alloc_op not in _ALLOCATIONS:
            raise self.error("unsupported alloc op")


class InsertSliceToCopy(ReplacingForm, name="transform.structured.insert_slice_to_copy"):
    """Lets a `linalg.copy` fill the slice that an insertion writes, and gives that copy."""


class LinalgCopyToMemRef(ReplacingForm, name="transform.structured.linalg_copy_to_memref"):
    """Turns a `linalg.copy` between buffers of one element type into a `memref.copy`."""

"""Ops that read and write a memref's elements."""

from pyopt.dialects.memref.common import ALIGNMENT
from pyopt.dialects.memref.layout import memref_type
from pyopt.dialects.shaped import ElementRead
from pyopt.dialects.shaped.prefetch import HINTS_SYNTAX, Cache, Intent, Prefetching
from pyopt.ir import Effect
from pyopt.ir.attribute_kinds import BOOL
from pyopt.ir.constraints import ANY_MEMREF, INDEX, MEMREF
from pyopt.ir.fields import Operand, Operands, OptionalProperty, Result
from pyopt.ir.type_rules import derived
from pyopt.ir.types import compatible_shapes, element_type
from pyopt.syntax import CustomOp


class ElementAccess(CustomOp):
    """An op on the element `%memref[%indices]`. Each declares those two fields in its own order."""

    memref: Operand
    indices: Operands

    @property
    def has_index_per_dimension(self) -> bool:
        return len(self.indices) == memref_type(self.memref).rank


class _LoadOrStore(ElementAccess):
    nontemporal = OptionalProperty(BOOL, implied=False)
    alignment = OptionalProperty(ALIGNMENT)


class Load(_LoadOrStore, ElementRead, name="memref.load"):
    """Reads one element."""

    syntax = "$memref `[` $indices `]` attr-dict `:` type($memref)"
    traits = (
        derived(
            "result type matches element type of 'memref'", result=lambda memref: memref.element
        ),
    )

    memref = Operand(MEMREF, Effect.READ)
    indices = Operands(INDEX)
    result = Result()

    def verify_self(self) -> None:
        if not self.has_index_per_dimension:
            raise self.error(
                "incorrect number of indices for load, "
                f"expected {memref_type(self.memref).rank} but got {len(self.indices)}"
            )


class Store(_LoadOrStore, name="memref.store"):
    """Writes one element."""

    syntax = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)"
    traits = (
        derived(
            "type of 'value' matches element type of 'memref'", value=lambda memref: memref.element
        ),
    )

    value = Operand()
    memref = Operand(MEMREF, Effect.WRITE)
    indices = Operands(INDEX)

    def verify_self(self) -> None:
        if not self.has_index_per_dimension:
            raise self.error("store index operand count not equal to memref rank")


class Prefetch(Prefetching, ElementAccess, name="memref.prefetch"):
    """Hints that an element will soon be used."""

    syntax = f"$memref `[` $indices `]` `,` {HINTS_SYNTAX} attr-dict `:` type($memref)"
    notations = (Intent, Cache)

    memref = Operand(MEMREF)
    indices = Operands(INDEX)

    def verify_self(self) -> None:
        if not self.has_index_per_dimension:
            raise self.error("too few indices")


class Copy(CustomOp, name="memref.copy"):
    """Copies the elements of one memref into another."""

    syntax = "$source `,` $target attr-dict `:` type($source) `to` type($target)"

    source = Operand(ANY_MEMREF, Effect.READ)
    target = Operand(ANY_MEMREF, Effect.WRITE)

    def verify_self(self) -> None:
        if element_type(self.source.type) is not element_type(self.target.type):
            raise self.error("requires the same element type for all operands")
        if not compatible_shapes(self.source.type, self.target.type):
            raise self.error("requires the same shape for all operands")

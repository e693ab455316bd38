"""Ops that begin and end a buffer's life."""

from pyopt.dialects.memref.common import ALIGNMENT, one_dimensional
from pyopt.dialects.memref.layout import layout_symbol_count, memref_type
from pyopt.dialects.shaped import verify_dynamic_size_count
from pyopt.ir import Effect
from pyopt.ir.constraints import ANY_MEMREF, INDEX, MEMREF
from pyopt.ir.fields import (
    Operand,
    Operands,
    OptionalOperand,
    OptionalProperty,
    Result,
    Results,
    SubRegion,
)
from pyopt.ir.interfaces import Flow, RegionBranch, ReturnLike
from pyopt.ir.traits import verify_terminators
from pyopt.syntax import CustomOp, ForwardingForm
from pyopt.syntax.formats.notations import ResultList


class Allocation(CustomOp):
    syntax = "`(` $dynamic_sizes `)` (`` `[` $symbols^ `]`)? attr-dict `:` type($result)"

    alignment = OptionalProperty(ALIGNMENT)
    dynamic_sizes = Operands(INDEX)
    symbols = Operands(INDEX)  # those of the layout
    result = Result(MEMREF, Effect.ALLOCATE)

    def verify_self(self) -> None:
        verify_dynamic_size_count(self, self.dynamic_sizes)
        if len(self.symbols) != (wanted := layout_symbol_count(memref_type(self.result))):
            raise self.error(
                "symbol operand count does not equal memref symbol count: "
                f"expected {wanted}, got {len(self.symbols)}"
            )


class Alloc(Allocation, name="memref.alloc"):
    """Allocates a buffer on the heap."""

    result_name = "alloc"


class Alloca(Allocation, name="memref.alloca"):
    """Allocates a buffer on the stack.

    Its buffer lives until control leaves the nearest allocation scope.
    """

    result_name = "alloca"

    def verify_self(self) -> None:
        scope = self.parent
        while scope and scope.is_registered and not scope.is_allocation_scope:
            scope = scope.parent
        if scope is None:
            raise self.error("requires an ancestor op with AutomaticAllocationScope trait")
        super().verify_self()


class Realloc(CustomOp, name="memref.realloc"):
    """Resizes a buffer of one dimension, keeping its contents."""

    syntax = "$source (`(` $dynamic_size^ `)`)? attr-dict `:` type($source) `to` type($result)"

    alignment = OptionalProperty(ALIGNMENT)
    source = Operand(one_dimensional(), Effect.FREE)
    dynamic_size = OptionalOperand(INDEX)
    result = Result(one_dimensional(), Effect.ALLOCATE)

    def verify_self(self) -> None:
        source, result = memref_type(self.source), memref_type(self.result)
        both = f"specified for source memref type '{source}' and result memref type '{result}'"
        if not source.has_identity_layout:
            raise self.error(f"unsupported layout for source memref type '{source}'", named=False)
        if not result.has_identity_layout:
            raise self.error(f"unsupported layout for result memref type '{result}'", named=False)
        if source.memory_space is not result.memory_space:
            raise self.error(f"different memory spaces {both}", named=False)
        if source.element is not result.element:
            raise self.error(f"different element types {both}", named=False)
        if result.is_static != (self.dynamic_size is None):
            fault = "unnecessary" if result.is_static else "missing"
            raise self.error(f"{fault} dimension operand for result type '{result}'", named=False)


class Dealloc(CustomOp, name="memref.dealloc"):
    """Frees a buffer on the heap."""

    syntax = "$memref attr-dict `:` type($memref)"

    memref = Operand(ANY_MEMREF, Effect.FREE)


class AllocaScopeReturn(ForwardingForm, ReturnLike, name="memref.alloca_scope.return"):
    """Ends a `memref.alloca_scope`, and gives its results."""

    parents = ("memref.alloca_scope",)


class AllocaScope(CustomOp, RegionBranch, name="memref.alloca_scope"):
    """Runs a region, and then frees the stack buffers allocated in it."""

    syntax = "` ` (` ` `->` custom<ResultList>(type($outputs))^)? $region attr-dict"
    notations = (ResultList,)
    implicit_terminator = AllocaScopeReturn
    is_allocation_scope = True

    region = SubRegion("one", "bodyRegion")
    outputs = Results()

    def verify_self(self) -> None:
        if self.region.entry.arguments:
            raise self.error("region should have no arguments")

    def verify_regions(self) -> None:
        verify_terminators(self, AllocaScopeReturn)
        super().verify_regions()

    def flows(self) -> list[Flow]:
        return [Flow(self.region.entry.terminator, 0, None, self.outputs)]

"""Ops that bufferize their payload, prepare it for that, or tidy up afterwards."""

from pyopt.dialects.transform.base import SIGNATURE, FunctionalForm, InPlaceForm, ReplacingForm
from pyopt.ir.attribute_kinds import BOOL, STRING, numbered_cases
from pyopt.ir.fields import OptionalProperty, Property
from pyopt.ir.types import i32

LAYOUTS = ("InferLayoutMap", "IdentityLayoutMap", "FullyDynamicLayoutMap")


class OneShotBufferize(ReplacingForm, name="transform.bufferization.one_shot_bufferize"):
    """Does to each module or function what `--one-shot-bufferize` does."""

    syntax = f"""
        (`layout` `` `{{` `` $function_boundary_type_conversion^ `` `}}`)? $target {SIGNATURE}
    """

    function_boundary_type_conversion = OptionalProperty(numbered_cases(LAYOUTS, i32))
    allow_return_allocs_from_loops = Property(BOOL, default=False)
    allow_unknown_ops = Property(BOOL, default=False)
    bufferize_function_boundaries = Property(BOOL, default=False)
    check_parallel_regions = Property(BOOL, default=True)
    dump_alias_sets = Property(BOOL, default=False)
    memcpy_op = Property(STRING, default="memref.copy")
    print_conflicts = Property(BOOL, default=False)
    test_analysis_only = Property(BOOL, default=False)

    def verify_self(self) -> None:
        if self.memcpy_op not in ("memref.copy", "linalg.copy"):
            raise self.error("unsupported memcpy op")
        for name in ("print_conflicts", "dump_alias_sets"):
            if getattr(self, name) and not self.test_analysis_only:
                raise self.error(f"'{name}' requires 'test_analysis_only'")


class EliminateEmptyTensors(InPlaceForm, name="transform.bufferization.eliminate_empty_tensors"):
    """Does inside each target what `--eliminate-empty-tensors` does."""


class EmptyToAllocTensor(
    ReplacingForm, name="transform.bufferization.empty_tensor_to_alloc_tensor"
):
    """Replaces each `tensor.empty` by a `bufferization.alloc_tensor`."""


class BufferLoopHoisting(InPlaceForm, name="transform.bufferization.buffer_loop_hoisting"):
    """Does inside each target what `--buffer-loop-hoisting` does."""


class EraseDeadAllocAndStores(FunctionalForm, name="transform.memref.erase_dead_alloc_and_stores"):
    """Forwards vector transfers inside each target, then erases the buffers that nothing reads."""

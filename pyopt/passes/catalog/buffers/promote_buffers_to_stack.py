from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.transforms.bufferization.placement import place_allocations, promote_to_stack


class PromoteBuffersToStackPass(Pass, name="promote-buffers-to-stack"):
    """Allocate on the stack the small buffers that do not outlive their scope."""

    anchor = "func.func"

    max_alloc_size_in_bytes: int = option(1024, "The size up to which a buffer is small")
    max_rank_of_allocated_memref: int = option(
        1, "Up to this rank, a buffer whose dynamic sizes come from memref.rank is small"
    )

    def run(self, root: Operation) -> None:
        rule = promote_to_stack.configured(
            max_bytes=self.max_alloc_size_in_bytes, max_rank=self.max_rank_of_allocated_memref
        )
        place_allocations(root, rule)

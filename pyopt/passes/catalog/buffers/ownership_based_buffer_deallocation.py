from pyopt.conversions.deallocate.ownership import insert_deallocations
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.passes.catalog.shared_options import DYNAMIC_OWNERSHIP


class OwnershipBasedBufferDeallocationPass(Pass, name="ownership-based-buffer-deallocation"):
    """End each block with a bufferization.dealloc of the buffers that it owns."""

    private_function_dynamic_ownership: bool = DYNAMIC_OWNERSHIP

    def run(self, root: Operation) -> None:
        insert_deallocations(root, is_dynamic=self.private_function_dynamic_ownership)

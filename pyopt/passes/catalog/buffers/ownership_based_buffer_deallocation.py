from pyopt.conversions.deallocate.ownership import insert_deallocations
from pyopt.ir import Operation
from pyopt.passes import Pass, option


class OwnershipBasedBufferDeallocationPass(Pass, name="ownership-based-buffer-deallocation"):
    """End each block with a bufferization.dealloc of the buffers that it owns."""

    private_function_dynamic_ownership: bool = option(
        False, "Let private functions say whether the caller owns a result, instead of cloning it"
    )

    def run(self, root: Operation) -> None:
        insert_deallocations(root, is_dynamic=self.private_function_dynamic_ownership)

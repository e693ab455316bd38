from pyopt.passes import Recipe
from pyopt.passes.catalog.shared_options import DYNAMIC_OWNERSHIP


class BufferDeallocationPipeline(Recipe, name="buffer-deallocation-pipeline"):
    """Free every buffer that is not returned, at the end of the last block to need it."""

    private_function_dynamic_ownership: bool = DYNAMIC_OWNERSHIP

    def passes(self) -> list[str]:
        is_dynamic = self.private_function_dynamic_ownership
        return [
            "expand-realloc=emit-deallocs=false",
            "canonicalize",
            f"ownership-based-buffer-deallocation=private-function-dynamic-ownership={is_dynamic}",
            "canonicalize",
            "buffer-deallocation-simplification",
            "bufferization-lower-deallocations",
            "cse",
            "canonicalize",
        ]

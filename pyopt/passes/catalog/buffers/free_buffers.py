from pyopt.conversions.deallocate.lifetimes import free_local_buffers
from pyopt.ir import Operation
from pyopt.passes import Pass, run_pass

_BY_OWNERSHIP = (
    "ownership-based-buffer-deallocation",
    "canonicalize",
    "buffer-deallocation-simplification",
    "canonicalize",
)


class FreeBuffers(Pass, name="free-buffers"):
    """Free buffers after their last use, and leave alone those that the program manages itself.

    Unlike `--buffer-deallocation-pipeline`, it takes any function. Where one frees a buffer, takes
    its address, lends it to a caller or has a loop of branches, only the buffers that stay in their
    block are freed. Run `--convert-bufferization-to-memref` after it.
    """

    anchor = "builtin.module"

    def run(self, root: Operation) -> None:
        for function in free_local_buffers(root):
            for name in _BY_OWNERSHIP:
                run_pass(function, name)

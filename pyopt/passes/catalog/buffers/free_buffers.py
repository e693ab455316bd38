from pyopt.conversions.deallocate.counting import free_buffers
from pyopt.ir import Operation
from pyopt.passes import Pass


class FreeBuffers(Pass, name="free-buffers"):
    """Free buffers after their last use, and leave alone those that the program manages itself.

    Unlike `--buffer-deallocation-pipeline`, it takes any function, and counts references where only
    a run can tell which use is the last. Run `--convert-bufferization-to-memref` after it.
    """

    anchor = "builtin.module"

    def run(self, root: Operation) -> None:
        free_buffers(root)

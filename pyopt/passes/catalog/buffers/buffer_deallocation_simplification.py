from pyopt.conversions.deallocate.simplification import simplify_deallocations
from pyopt.ir import Operation
from pyopt.passes import Pass


class BufferDeallocationSimplificationPass(Pass, name="buffer-deallocation-simplification"):
    """Shorten and split bufferization.dealloc ops by what is known of aliases."""

    def run(self, root: Operation) -> None:
        simplify_deallocations(root)

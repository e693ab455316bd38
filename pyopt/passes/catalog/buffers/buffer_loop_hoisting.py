from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.transforms.bufferization.placement import hoist_out_of_loops, place_allocations


class BufferLoopHoistingPass(Pass, name="buffer-loop-hoisting"):
    """Allocate once before a loop what each iteration needs only for itself."""

    anchor = "func.func"

    def run(self, root: Operation) -> None:
        place_allocations(root, hoist_out_of_loops)

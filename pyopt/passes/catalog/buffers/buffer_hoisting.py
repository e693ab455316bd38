from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.transforms.bufferization.placement import hoist_to_dominator, place_allocations


class BufferHoistingPass(Pass, name="buffer-hoisting"):
    """Move each allocation up to the block that dominates all uses of its buffer."""

    anchor = "func.func"

    def run(self, root: Operation) -> None:
        place_allocations(root, hoist_to_dominator)

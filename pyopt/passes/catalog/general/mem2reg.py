from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.transforms.general.mem2reg import promote_memory_slots


class Mem2Reg(Pass, name="mem2reg"):
    """Turn stack buffers of one element into SSA values."""

    region_simplify: bool = option(True, "Has no effect, as in mlir-opt")

    def run(self, root: Operation) -> None:
        promote_memory_slots(root)

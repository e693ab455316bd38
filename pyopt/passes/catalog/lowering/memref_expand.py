from pyopt.conversions.partial import convert_into
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.transforms.memref.reshapes import reinterpret_reshape


class ExpandOpsPass(Pass, name="memref-expand"):
    """Turn each memref.reshape of known rank into a memref.reinterpret_cast."""

    def run(self, root: Operation) -> None:
        convert_into(("arith", "memref"), root, [reinterpret_reshape])

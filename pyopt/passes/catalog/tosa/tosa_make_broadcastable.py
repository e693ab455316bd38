from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_greedily


class TosaMakeBroadcastablePass(Pass, name="tosa-make-broadcastable"):
    """Do nothing but fold, as in mlir-opt 22: a valid op's operands already have equal ranks."""

    anchor = "func.func"

    def run(self, root: Operation) -> None:
        apply_greedily(root, [])

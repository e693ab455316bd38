from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_once
from pyopt.transforms.views.reshapes import reinterpret_reshape


class ExpandOpsPass(Pass, name="memref-expand"):
    """Turn each memref.reshape of known rank into a memref.reinterpret_cast."""

    def run(self, root: Operation) -> None:
        apply_once(root, [reinterpret_reshape])

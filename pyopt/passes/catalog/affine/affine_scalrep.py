from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.transforms.affine.scalars import replace_by_scalars


class AffineScalarReplacement(Pass, name="affine-scalrep"):
    """Forward affine stores to loads, and remove needless loads, stores and buffers."""

    anchor = "func.func"

    def run(self, root: Operation) -> None:
        replace_by_scalars(root)

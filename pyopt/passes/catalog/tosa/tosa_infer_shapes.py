from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.transforms.tosa.shapes import infer_shapes


class TosaInferShapesPass(Pass, name="tosa-infer-shapes"):
    """Give the results of tosa ops the ranks and sizes that follow from their operands."""

    anchor = "func.func"

    def run(self, root: Operation) -> None:
        infer_shapes(root)

from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_greedily
from pyopt.transforms.tosa.decompositions import patterns


class TosaOptionalDecompositionsPass(Pass, name="tosa-optional-decompositions"):
    """Turn tosa.transpose_conv2d into conv2d, and a 1x1 depthwise_conv2d into a product."""

    anchor = "func.func"

    def run(self, root: Operation) -> None:
        apply_greedily(root, patterns)

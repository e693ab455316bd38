from pyopt.conversions.tosa.stages import to_linalg_named
from pyopt.ir import Operation
from pyopt.passes import Pass, option


class TosaToLinalgNamed(Pass, name="tosa-to-linalg-named"):
    """Turn tosa's convolutions, poolings, products and transposes into named linalg ops."""

    anchor = "func.func"

    prefer_conv2d_kernel_layout_hwcf: bool = option(
        False, "Transpose the weights, and make linalg.conv_2d_nhwc_hwcf"
    )

    def run(self, root: Operation) -> None:
        to_linalg_named(root, self.prefer_conv2d_kernel_layout_hwcf)

from pyopt.conversions.tosa.stages import to_tensor
from pyopt.ir import Operation
from pyopt.passes import Pass


class TosaToTensorPass(Pass, name="tosa-to-tensor"):
    """Turn tosa's reshapes, slices, pads and concatenations into tensor ops."""

    def run(self, root: Operation) -> None:
        to_tensor(root)

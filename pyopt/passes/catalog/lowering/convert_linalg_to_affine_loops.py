from pyopt.conversions.loops import AffineLoops, convert_to_loops
from pyopt.ir import Operation
from pyopt.passes import Pass


class ConvertLinalgToAffineLoopsPass(Pass, name="convert-linalg-to-affine-loops"):
    """Turn each structured op on memrefs into affine.for loops around affine loads and stores."""

    def run(self, root: Operation) -> None:
        convert_to_loops(root, AffineLoops())

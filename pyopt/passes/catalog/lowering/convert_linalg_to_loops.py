from pyopt.conversions.loops import SequentialLoops, convert_to_loops
from pyopt.ir import Operation
from pyopt.passes import Pass


class ConvertLinalgToLoopsPass(Pass, name="convert-linalg-to-loops"):
    """Turn each structured op on memrefs into scf.for loops around loads and stores."""

    def run(self, root: Operation) -> None:
        convert_to_loops(root, SequentialLoops())

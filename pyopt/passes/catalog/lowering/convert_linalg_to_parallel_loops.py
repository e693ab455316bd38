from pyopt.conversions.loops import ParallelLoops, convert_to_loops
from pyopt.ir import Operation
from pyopt.passes import Pass


class ConvertLinalgToParallelLoopsPass(Pass, name="convert-linalg-to-parallel-loops"):
    """Turn each structured op on memrefs into scf.parallel loops, and scf.for for reductions."""

    def run(self, root: Operation) -> None:
        convert_to_loops(root, ParallelLoops())

from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.transforms.scf.peeling import peel_loops


class SCFForLoopPeeling(Pass, name="scf-for-loop-peeling"):
    """Split the last, partial iteration off each scf.for, so that the others are whole."""

    peel_front: bool = option(False, "Split off the first iteration instead")
    skip_partial: bool = option(True, "Leave alone the loops inside a partial iteration")

    def run(self, root: Operation) -> None:
        peel_loops(root, front=self.peel_front, skip_partial=self.skip_partial)

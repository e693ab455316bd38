from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.transforms.general.sroa import split_aggregates


class SROA(Pass, name="sroa"):
    """Split small stack buffers and structs into one for each element, ready for mem2reg."""

    def run(self, root: Operation) -> None:
        split_aggregates(root)

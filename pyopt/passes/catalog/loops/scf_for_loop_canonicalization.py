from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_greedily
from pyopt.transforms.scf.extrema import decide_extremum_in_loop
from pyopt.transforms.scf.sizes import size_of_carried_value


class SCFForLoopCanonicalization(Pass, name="scf-for-loop-canonicalization"):
    """Simplify affine.min, affine.max and dim ops by what the loops around them imply."""

    def run(self, root: Operation) -> None:
        apply_greedily(root, [decide_extremum_in_loop, size_of_carried_value])

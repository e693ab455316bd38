from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_greedily
from pyopt.transforms.scf.while_loops import for_to_while


class SCFForToWhileLoop(Pass, name="scf-for-to-while"):
    """Turn each scf.for into an scf.while."""

    def run(self, root: Operation) -> None:
        apply_greedily(root, [for_to_while])

from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import GreedyConfig, apply_greedily
from pyopt.transforms.linalg import fusion


class LinalgElementwiseOpFusionPass(Pass, name="linalg-fuse-elementwise-ops"):
    """Fuse each elementwise linalg op into its only consumer, through reshapes too.

    Fills and splat constants become scalars in the body. A producer's asserts move with it, and
    reads and writes of memory are never repeated, dropped or reordered.
    """

    def run(self, root: Operation) -> None:
        control = fusion.InStages()
        while True:
            apply_greedily(root, fusion.all_patterns(control), GreedyConfig(top_down=True))
            if not control.next_stage():
                return

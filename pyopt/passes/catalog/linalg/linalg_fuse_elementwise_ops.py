from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import GreedyConfig, apply_greedily
from pyopt.transforms.linalg.fusion.control import InStages
from pyopt.transforms.linalg.fusion.sets import all_patterns


class LinalgElementwiseOpFusionPass(Pass, name="linalg-fuse-elementwise-ops"):
    """Fuse each elementwise linalg op into its only consumer, through reshapes too.

    Fills and splat constants become scalars in the body. A producer's asserts move with it, and
    reads and writes of memory are never repeated, dropped or reordered.
    """

    def run(self, root: Operation) -> None:
        control = InStages()
        while True:
            apply_greedily(root, all_patterns(control), GreedyConfig(top_down=True))
            if not control.next_stage():
                return

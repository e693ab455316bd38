from pyopt.analysis.aliases import AliasAnalysis
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_once
from pyopt.transforms.scf.fusion import fuse_parallel_loops


class SCFParallelLoopFusion(Pass, name="scf-parallel-loop-fusion"):
    """Merge neighbouring scf.parallel loops that have the same bounds."""

    def run(self, root: Operation) -> None:
        apply_once(root, [fuse_parallel_loops.configured(aliases=AliasAnalysis())])

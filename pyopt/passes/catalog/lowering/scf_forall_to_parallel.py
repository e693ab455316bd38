from pyopt.conversions.parallel_loops import forall_to_parallel, lower_foralls
from pyopt.ir import Operation
from pyopt.passes import Pass


class SCFForallToParallelLoop(Pass, name="scf-forall-to-parallel"):
    """Turn each scf.forall on buffers into an scf.parallel."""

    def run(self, root: Operation) -> None:
        lower_foralls(root, forall_to_parallel)

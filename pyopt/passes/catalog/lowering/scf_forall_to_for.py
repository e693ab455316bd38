from pyopt.conversions.parallel_loops import forall_to_for, lower_foralls
from pyopt.ir import Operation
from pyopt.passes import Pass


class SCFForallToForLoop(Pass, name="scf-forall-to-for"):
    """Turn each scf.forall on buffers into a nest of scf.for loops."""

    def run(self, root: Operation) -> None:
        lower_foralls(root, forall_to_for)

from pyopt.conversions.openmp.from_scf import Names, parallel_to_openmp
from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.rewrite import apply_once


class ConvertSCFToOpenMPPass(Pass, name="convert-scf-to-openmp"):
    """Share each `scf.parallel` among a team of threads."""

    anchor = "builtin.module"

    num_threads: int = option(0, "How many threads, or 0 to leave that to the run")

    def run(self, root: Operation) -> None:
        apply_once(root, [parallel_to_openmp.configured(threads=self.num_threads, names=Names())])

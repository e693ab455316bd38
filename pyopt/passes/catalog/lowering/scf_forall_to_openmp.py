from pyopt.analysis.aliases import AliasAnalysis
from pyopt.conversions.openmp.from_scf import forall_to_openmp
from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.rewrite import convert


class ForallToOpenMP(Pass, name="scf-forall-to-openmp"):
    """Share each large outermost `scf.forall` on buffers among threads, which balance their loads.

    Native runs do this to the kernels of `--optimize-for-cpu`.
    """

    least_elements: int = option(8192, "A loop whose buffers hold fewer stays on one thread")

    def run(self, root: Operation) -> None:
        settings = {"least_elements": self.least_elements, "aliases": AliasAnalysis()}
        convert(root, [forall_to_openmp.configured(**settings)])

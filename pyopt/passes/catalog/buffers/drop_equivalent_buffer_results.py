from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.transforms.bufferization.results import drop_equivalent_results


class DropEquivalentBufferResultsPass(Pass, name="drop-equivalent-buffer-results"):
    """Stop private functions from returning their own arguments."""

    anchor = "builtin.module"

    def run(self, root: Operation) -> None:
        drop_equivalent_results(root)

from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import eliminate_common_subexpressions


class CSE(Pass, name="cse"):
    """Compute each value once: merge equal ops, and erase unused ones."""

    def run(self, root: Operation) -> None:
        eliminate_common_subexpressions(root)

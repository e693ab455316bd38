from pyopt.cpu import walk_along_rows
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_once


class LinalgWalkAlongRows(Pass, name="linalg-walk-along-rows"):
    """Give poolings and other reductions innermost loops that LLVM can vectorize."""

    def run(self, root: Operation) -> None:
        apply_once(root, [walk_along_rows])

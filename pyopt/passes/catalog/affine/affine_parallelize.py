from pyopt.dialects import affine
from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.rewrite.apply import apply_first
from pyopt.transforms.affine.parallelizing import parallelize


class AffineParallelize(Pass, name="affine-parallelize"):
    """Turn each affine.for whose iterations are independent into an affine.parallel."""

    anchor = "func.func"

    max_nested: int = option(2**32 - 1, "At most so many parallel loops within each other")
    parallel_reductions: bool = option(
        False, "Also take loops that carry sums, products or the like"
    )

    def run(self, root: Operation) -> None:
        options = {"max_nested": self.max_nested, "with_reductions": self.parallel_reductions}
        for loop in root.walk(affine.For):
            apply_first([parallelize.configured(**options)], loop)

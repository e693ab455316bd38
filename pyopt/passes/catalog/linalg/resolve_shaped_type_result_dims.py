from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.rewrite import apply_greedily
from pyopt.transforms.tensor import result_sizes


class ResolveShapedTypeResultDimsPass(Pass, name="resolve-shaped-type-result-dims"):
    """Compute the sizes of results from the operands, so that the op need not run for them."""

    error_on_pattern_iteration_limit: bool = option(True, "Fail if the rewrites do not converge")

    def run(self, root: Operation) -> None:
        has_converged = apply_greedily(root, result_sizes.patterns)
        if not has_converged and self.error_on_pattern_iteration_limit:
            raise root.error("dim operation resolution hit pattern iteration limit")

from pyopt.cpu.graph import sizes
from pyopt.dialects import canonical_patterns
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import PatternSet, apply_greedily, eliminate_common_subexpressions, housekeeping


class SimplifyTensorSizes(Pass, name="simplify-tensor-sizes"):
    """Canonicalize, and see through the arithmetic that exporters wrap around dynamic sizes."""

    def run(self, root: Operation) -> None:
        apply_greedily(root, PatternSet(map(housekeeping, sizes.patterns), canonical_patterns()))
        eliminate_common_subexpressions(root)

from pyopt.dialects import canonical_patterns
from pyopt.ir import Operation
from pyopt.ir.interfaces import LoopLike, RegionBranch
from pyopt.passes import Pass, option
from pyopt.rewrite.greedy import apply_around
from pyopt.transforms.general.dead_values import remove_dead_values


class RemoveDeadValues(Pass, name="remove-dead-values"):
    """Remove the ops, arguments and results on which nothing observable depends."""

    canonicalize: bool = option(True, "Then canonicalize the loops and conditionals")

    def run(self, root: Operation) -> None:
        remove_dead_values(root)
        if self.canonicalize:
            carriers = [
                op for op in root.walk_post_order() if isinstance(op, RegionBranch | LoopLike)
            ]
            apply_around(carriers, canonical_patterns())

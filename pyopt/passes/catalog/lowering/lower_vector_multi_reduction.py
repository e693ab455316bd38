from typing import Literal

from pyopt.conversions.vector import reductions
from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.rewrite import apply_greedily


class LowerVectorMultiReduction(Pass, name="lower-vector-multi-reduction"):
    """Turn vector.multi_reduction into elementwise ops, or into reductions of rows."""

    anchor = "func.func"

    lowering_strategy: Literal["inner-parallel", "inner-reduction"] = option(
        "inner-parallel", "Which dimensions go last: those that stay, or those that are reduced"
    )

    def run(self, root: Operation) -> None:
        apply_greedily(root, reductions.patterns(self.lowering_strategy.replace("-", "")))

from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.transforms.general.ranges import optimize_by_ranges


class IntRangeOptimizations(Pass, name="int-range-optimizations"):
    """Simplify by the range of values that each integer can have.

    One that can have only one value, such as a comparison that always holds, becomes a constant.
    A remainder that changes nothing is dropped.
    """

    def run(self, root: Operation) -> None:
        optimize_by_ranges(root)

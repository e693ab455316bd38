from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.transforms.general.ranges import optimize_by_ranges


class IntRangeOptimizations(Pass, name="int-range-optimizations"):
    """Work out the range of each integer. Replace those that can have only one value, such as a
    comparison that always holds, and drop the remainders that change nothing.
    """

    def run(self, root: Operation) -> None:
        optimize_by_ranges(root)

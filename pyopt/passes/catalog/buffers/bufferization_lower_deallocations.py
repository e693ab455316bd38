from pyopt.conversions.deallocate.lowering import TARGETS, dealloc_patterns
from pyopt.conversions.partial import convert_into
from pyopt.ir import Operation
from pyopt.passes import Pass


class LowerDeallocationsPass(Pass, name="bufferization-lower-deallocations"):
    """Turn bufferization.dealloc into comparisons of addresses and memref.dealloc."""

    def run(self, root: Operation) -> None:
        convert_into(TARGETS, root, dealloc_patterns(root))

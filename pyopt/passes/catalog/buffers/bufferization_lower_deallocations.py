from pyopt.conversions.deallocate.lowering import dealloc_patterns
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_once


class LowerDeallocationsPass(Pass, name="bufferization-lower-deallocations"):
    """Turn bufferization.dealloc into comparisons of addresses and memref.dealloc."""

    def run(self, root: Operation) -> None:
        apply_once(root, dealloc_patterns(root))

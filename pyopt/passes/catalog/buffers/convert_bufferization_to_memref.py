from pyopt.conversions.deallocate.lowering import TARGETS, dealloc_patterns
from pyopt.conversions.expansions.allocations import allocate_clone
from pyopt.conversions.partial import convert_into
from pyopt.ir import Operation
from pyopt.passes import Pass


class ConvertBufferizationToMemRefPass(Pass, name="convert-bufferization-to-memref"):
    """Turn bufferization.clone and bufferization.dealloc into memref ops."""

    def run(self, root: Operation) -> None:
        patterns = [allocate_clone, *dealloc_patterns(root)]
        convert_into(TARGETS, root, patterns, must_go=lambda op: op.dialect == "bufferization")

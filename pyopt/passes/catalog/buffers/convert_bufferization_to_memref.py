from pyopt.conversions.deallocate.clones import allocate_clone
from pyopt.conversions.deallocate.lowering import dealloc_patterns
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import convert


class ConvertBufferizationToMemRefPass(Pass, name="convert-bufferization-to-memref"):
    """Turn bufferization.clone and bufferization.dealloc into memref ops."""

    def run(self, root: Operation) -> None:
        patterns = [allocate_clone, *dealloc_patterns(root)]
        convert(root, patterns, must_go=lambda op: op.dialect == "bufferization")

from pyopt.conversions.expansions.complex_numbers import ComplexRange
from pyopt.conversions.llvm import lower
from pyopt.conversions.llvm.complex import patterns_for
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.passes.catalog.shared_options import COMPLEX_RANGE


class ConvertComplexToLLVMPass(Pass, name="convert-complex-to-llvm"):
    """Lower complex constants, parts, magnitudes and the four operations."""

    complex_range: ComplexRange = COMPLEX_RANGE

    def run(self, root: Operation) -> None:
        lower(root, patterns_for(self.complex_range))

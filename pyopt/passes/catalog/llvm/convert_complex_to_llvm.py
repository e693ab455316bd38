from pyopt.conversions.expansions.complex_numbers import ComplexRange
from pyopt.conversions.llvm import lower
from pyopt.conversions.llvm.complex import patterns_for
from pyopt.ir import Operation
from pyopt.passes import Pass, option


class ConvertComplexToLLVMPass(Pass, name="convert-complex-to-llvm"):
    """Lower complex constants, parts, magnitudes and the four operations."""

    complex_range: ComplexRange = option(
        "full", "How to divide: for any operands, by Smith's method alone, or as at school"
    )

    def run(self, root: Operation) -> None:
        lower(root, patterns_for(self.complex_range))

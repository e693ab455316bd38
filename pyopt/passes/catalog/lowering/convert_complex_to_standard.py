from pyopt.conversions.expansions.complex_numbers import ComplexRange, to_standard
from pyopt.conversions.partial import convert_into
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.passes.catalog.shared_options import COMPLEX_RANGE


class ConvertComplexToStandardPass(Pass, name="convert-complex-to-standard"):
    """Turn complex ops into arith and math ops on their parts."""

    complex_range: ComplexRange = COMPLEX_RANGE

    def run(self, root: Operation) -> None:
        convert_into(("arith", "complex", "math"), root, to_standard(self.complex_range))

from pyopt.conversions.math_functions import convert_to_functions
from pyopt.ir import Operation
from pyopt.passes import Pass, option


class ConvertMathToFuncs(Pass, name="convert-math-to-funcs"):
    """Turn `math.ipowi` and `math.fpowi` into calls of functions that are added to the module."""

    anchor = "builtin.module"

    convert_ctlz: bool = option(False, "Also `math.ctlz`")
    min_width_of_fpowi_exponent: int = option(1, "Leave a `math.fpowi` with a narrower exponent")

    def run(self, root: Operation) -> None:
        convert_to_functions(root, self.convert_ctlz, self.min_width_of_fpowi_exponent)

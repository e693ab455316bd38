from pyopt.conversions.libm import patterns
from pyopt.conversions.partial import convert_into
from pyopt.ir import Operation
from pyopt.passes import Pass


class ConvertMathToLibmPass(Pass, name="convert-math-to-libm"):
    """Turn math ops on floats into calls of the C library, one for each element."""

    anchor = "builtin.module"

    def run(self, root: Operation) -> None:
        dialects = ("arith", "builtin", "func", "vector")
        convert_into(dialects, root, patterns, must_go=lambda op: op.dialect == "math")

from pyopt.conversions.libm import is_name_taken, patterns
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import convert


class ConvertMathToLibmPass(Pass, name="convert-math-to-libm"):
    """Turn math ops on floats into calls of the C library, one for each element."""

    anchor = "builtin.module"

    def run(self, root: Operation) -> None:
        convert(
            root,
            patterns,
            is_legal=lambda op: op.dialect in ("arith", "builtin", "func", "vector"),
            must_go=lambda op: op.dialect == "math" and not is_name_taken(op),
            fold=True,
        )

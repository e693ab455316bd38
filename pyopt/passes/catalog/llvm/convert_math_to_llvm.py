from pyopt.conversions.llvm import lower
from pyopt.conversions.llvm.lowering import is_lowered
from pyopt.conversions.llvm.math import approximate_logarithm, patterns
from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.rewrite import PatternSet


class ConvertMathToLLVMPass(Pass, name="convert-math-to-llvm"):
    """Lower the math ops for which LLVM has an intrinsic."""

    approximate_log1p: bool | None = option(
        None, "If true, `math.log1p` becomes a plain `log(1 + x)`. If false, it stays"
    )

    def run(self, root: Operation) -> None:
        chosen = PatternSet(approximate_logarithm if self.approximate_log1p else (), patterns)
        kept = "math.log1p" if self.approximate_log1p is False else None
        lower(root, chosen, is_legal=lambda op: is_lowered(op) or op.name == kept)

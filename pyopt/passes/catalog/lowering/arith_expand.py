from pyopt.conversions.expansions import arithmetic, narrow_floats
from pyopt.conversions.partial import convert_into
from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.rewrite import PatternSet


class ArithExpandOpsPass(Pass, name="arith-expand"):
    """Express rounding divisions, minima and maxima by simpler arith ops."""

    include_bf16: bool = option(False, "Also casts between bf16 and f32")
    include_f4e2m1: bool = option(False, "Also casts to and from f4E2M1FN")
    include_f8e8m0: bool = option(False, "Also casts to and from f8E8M0FNU")

    def run(self, root: Operation) -> None:
        patterns = PatternSet(
            arithmetic.patterns,
            narrow_floats.of_bf16 if self.include_bf16 else (),
            narrow_floats.of_f8e8m0 if self.include_f8e8m0 else (),
            narrow_floats.of_f4e2m1 if self.include_f4e2m1 else (),
        )
        convert_into(("arith", "vector"), root, patterns)

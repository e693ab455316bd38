from pyopt.conversions.tosa.stages import to_arith
from pyopt.ir import Operation
from pyopt.passes import Pass, option


class TosaToArithPass(Pass, name="tosa-to-arith"):
    """Turn tosa.const, and perhaps tosa.apply_scale, into arith ops."""

    include_apply_rescale: bool = option(False, "Lower tosa.apply_scale too")
    use_32_bit: bool = option(False, "Scale numbers of 32 bits without any wider type")

    def run(self, root: Operation) -> None:
        to_arith(root, self.include_apply_rescale, self.use_32_bit)

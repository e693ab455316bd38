from pyopt.conversions.tosa.stages import to_scf
from pyopt.ir import Operation
from pyopt.passes import Pass


class TosaToSCFPass(Pass, name="tosa-to-scf"):
    """Turn tosa.cond_if, tosa.while_loop and tosa.scatter into scf ops."""

    def run(self, root: Operation) -> None:
        to_scf(root)

from pyopt.ir import Operation
from pyopt.passes import Pass


class LowerTosa(Pass, name="lower-tosa"):
    """Turn all of tosa into linalg, tensor, scf and arith, in one step."""

    def run(self, root: Operation) -> None:
        if any(op.dialect == "tosa" for op in root.walk()):
            from pyopt.conversions.tosa.stages import lower_tosa  # few inputs need it

            lower_tosa(root)

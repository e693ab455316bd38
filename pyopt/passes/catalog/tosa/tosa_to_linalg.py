from pyopt.conversions.tosa.stages import to_linalg
from pyopt.ir import Operation
from pyopt.passes import Pass, option


class TosaToLinalg(Pass, name="tosa-to-linalg"):
    """Turn tosa's elementwise ops, reductions and most others into linalg ops.

    It comes after `--tosa-to-scf` and `--tosa-to-linalg-named`, and fails on an op of theirs.
    """

    anchor = "func.func"

    disable_tosa_decompositions: bool = option(False, "Has no effect, as in mlir-opt")
    aggressive_reduce_constant: bool = option(False, "Has no effect, as in mlir-opt")

    def run(self, root: Operation) -> None:
        to_linalg(root)

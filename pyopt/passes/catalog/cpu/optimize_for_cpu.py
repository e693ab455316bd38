from pyopt.passes import Recipe
from pyopt.passes.catalog.shared_options import CACHE_KB, REGISTERS, VECTOR_BITS


class OptimizeForCPU(Recipe, name="optimize-for-cpu"):
    """Compile a model on tensors into fast kernels for a CPU, ready for `--lower-to-llvm`.

    `--dump-pass-pipeline` shows the passes that this stands for.
    """

    verifies_each = False

    vector_bits: int = VECTOR_BITS
    registers: int = REGISTERS
    cache_kb: int = CACHE_KB

    def passes(self) -> list[str]:
        target = (
            f"vector-bits={self.vector_bits} registers={self.registers} cache-kb={self.cache_kb}"
        )
        return [
            "lower-tosa",
            "lower-tm-tensor",
            "linalg-decompose-composite-ops",
            "convert-elementwise-to-linalg",
            "simplify-tensor-sizes",
            "generate-size-checks",  # the kernels rely on them
            "linalg-walk-along-rows",
            "linalg-evaluate-constants",
            "linalg-fold-scales",
            "linalg-form-kernels",
            f"linalg-block-contractions={target}",
            "math-to-polynomials",
            "canonicalize",
            "cse",
            "plan-memory",
        ]

from pyopt.cpu.target import REGISTERS, VECTOR_BITS
from pyopt.passes import Recipe, option


class OptimizeForCPU(Recipe, name="optimize-for-cpu"):
    """Schedule a model on tensors for one CPU core, ready for `--lower-to-llvm`.

    Products and convolutions are packed, tiled and vectorized, and the elementwise ops between
    them are fused. `--dump-pass-pipeline` shows the passes that this stands for.
    """

    vector_bits: int = option(0, VECTOR_BITS)
    registers: int = option(0, REGISTERS)

    def passes(self) -> list[str]:
        return [
            f"linalg-block-contractions=vector-bits={self.vector_bits} registers={self.registers}",
            "linalg-fuse-elementwise-ops",
            "linalg-walk-along-rows",
            "canonicalize",
        ]

from pyopt.cpu import Target, block_contraction
from pyopt.cpu.target import REGISTERS, VECTOR_BITS
from pyopt.ir import Operation
from pyopt.ir.diagnostics import error_at
from pyopt.passes import Pass, option
from pyopt.rewrite import apply_once

_MOST_BITS = 4096


class LinalgBlockContractions(Pass, name="linalg-block-contractions"):
    """Pack, tile and vectorize each matrix product and convolution on tensors."""

    vector_bits: int = option(0, VECTOR_BITS)
    registers: int = option(0, REGISTERS)

    def run(self, root: Operation) -> None:
        if not 0 <= self.vector_bits <= _MOST_BITS or self.registers < 0:
            message = f"vector-bits must be from 0 to {_MOST_BITS}, and registers not negative"
            raise error_at(root.location, message)
        target = Target(self.vector_bits, self.registers)
        if 0 in target:
            target = Target(
                *(given or host for given, host in zip(target, Target.host(), strict=True))
            )
        apply_once(root, [block_contraction.configured(target=target)])

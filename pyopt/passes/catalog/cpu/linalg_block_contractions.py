from pyopt.cpu.code.calls import emit_kernels
from pyopt.cpu.kernels.outlining import form_kernels
from pyopt.ir import Operation
from pyopt.ir.diagnostics import error_at
from pyopt.passes import Pass
from pyopt.passes.catalog.shared_options import CACHE_KB, REGISTERS, VECTOR_BITS
from pyopt.runtime.target import Target

_MOST_BITS = 4096


class LinalgBlockContractions(Pass, name="linalg-block-contractions"):
    """Plan each kernel, and write it as loops over vectors: products are packed and tiled.

    Ops that are in no kernel yet are first formed into kernels.
    """

    anchor = "builtin.module"

    vector_bits: int = VECTOR_BITS
    registers: int = REGISTERS
    cache_kb: int = CACHE_KB

    def run(self, root: Operation) -> None:
        if not 0 <= self.vector_bits <= _MOST_BITS or min(self.registers, self.cache_kb) < 0:
            message = f"vector-bits must be from 0 to {_MOST_BITS}, and registers not negative"
            raise error_at(root.location, message + ", nor cache-kb")
        usual = Target() if self.vector_bits and self.registers else Target.host()
        target = usual._replace(
            vector_bits=self.vector_bits or usual.vector_bits,
            registers=self.registers or usual.registers,
            l2_bytes=self.cache_kb << 10 or usual.l2_bytes,
        )
        form_kernels(root)
        emit_kernels(root, target)

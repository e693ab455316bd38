from pyopt.conversions.llvm.c_interface import C_INTERFACE
from pyopt.ir import Operation
from pyopt.ir.attributes import UNIT
from pyopt.passes import Pass


class LLVMRequestCWrappersPass(Pass, name="llvm-request-c-wrappers"):
    """Mark each function, so that its lowering adds `_mlir_ciface_NAME` for calls to and from C."""

    anchor = "func.func"

    def run(self, root: Operation) -> None:
        root.attributes[C_INTERFACE] = UNIT

from importlib import import_module

from pyopt.conversions import llvm
from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.rewrite import PatternSet

DIALECTS = ("arith", "cf", "complex", "func", "index", "math", "memref", "ub", "vector")


class ConvertToLLVMPass(Pass, name="convert-to-llvm"):
    """Lower every dialect that has a lowering to the llvm dialect, in one sweep."""

    filter_dialects: tuple[str, ...] = option((), "Lower only these dialects")

    def run(self, root: Operation) -> None:
        for name in self.filter_dialects:
            if name not in DIALECTS:
                message = f"dialect does not implement ConvertToLLVMPatternInterface: {name}"
                raise root.error(message, named=False)
        modules = (f"{llvm.__name__}.{name}" for name in self.filter_dialects or DIALECTS)
        patterns = PatternSet(*(import_module(module).patterns for module in modules))
        llvm.lower(root, patterns, is_legal=lambda op: op.dialect == "llvm")

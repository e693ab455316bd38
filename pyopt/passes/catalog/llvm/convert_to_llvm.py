from collections.abc import Iterable
from importlib import import_module

from pyopt.conversions import llvm
from pyopt.conversions.plugins import to_llvm_patterns
from pyopt.ir import Operation
from pyopt.ir.registry import defined_ops
from pyopt.passes import Pass, option
from pyopt.rewrite import Pattern, PatternSet

DIALECTS = ("arith", "cf", "complex", "func", "index", "math", "memref", "omp", "ub", "vector")


class ConvertToLLVMPass(Pass, name="convert-to-llvm"):
    """Lower every dialect that has a lowering to the llvm dialect, in one sweep.

    A plugin's dialect joins with `pyopt.to_llvm`.
    """

    filter_dialects: tuple[str, ...] = option((), "Lower only these dialects")
    negative_strides: bool = option(False, "Do not promise LLVM that dynamic strides are positive")

    def run(self, root: Operation) -> None:
        chosen: list[Iterable[Pattern]] = [] if self.filter_dialects else [to_llvm_patterns]
        for name in self.filter_dialects or DIALECTS:
            if not (patterns := _patterns_for(name)):
                message = f"dialect does not implement ConvertToLLVMPatternInterface: {name}"
                raise root.error(message, named=False)
            chosen.append(patterns)
        types = llvm.LLVMTypes(negative_strides=self.negative_strides)
        llvm.lower(root, PatternSet(*chosen), types, is_legal=lambda op: op.dialect == "llvm")


def _patterns_for(dialect: str) -> list[Pattern]:
    if dialect in DIALECTS:
        return list(import_module(f"{llvm.__name__}.{dialect}").patterns)
    kinds = (kind for kind in defined_ops() if kind.dialect == dialect)
    return [each.narrowed(kind) for kind in kinds for each in to_llvm_patterns.matching(kind)]

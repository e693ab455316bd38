from pyopt.conversions.expansions import complex_numbers, memory, real_functions
from pyopt.conversions.expansions.stack import release_stack_in_loops
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import PatternSet, convert


class ExpandForLLVM(Pass, name="expand-for-llvm"):
    """Turn the math and complex ops that LLVM lacks into formulas, or calls of the C library.

    An atomic product becomes a `memref.generic_atomic_rmw`. Each `memref.alloca_scope` gives way to
    its body, so that loops there can become branches. A new buffer with a strided layout becomes a
    view of a plain one. A loop gives back the stack that each iteration takes.
    """

    anchor = "builtin.module"

    def run(self, root: Operation) -> None:
        release_stack_in_loops(root)
        patterns = PatternSet(complex_numbers.for_llvm(), real_functions.patterns, memory.patterns)
        convert(root, patterns, is_legal=lambda op: op.dialect not in ("complex", "math", "memref"))

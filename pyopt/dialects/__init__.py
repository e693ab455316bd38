"""The dialects. Each is imported when one of its names first occurs, its rewrites later."""

from typing import TYPE_CHECKING

from pyopt.ir.registry import Dialect

if TYPE_CHECKING:
    from pyopt.rewrite import PatternSet


def _define(name: str, *, complete: bool = True, constant: str = "", rare: bool = False) -> None:
    module = f"{__name__}.{name}"
    Dialect(name, module, complete=complete, constant=constant, grammar_on_demand=rare)


_define("builtin")
_define("func")
_define("arith", constant="arith.constant")
_define("math")
_define("linalg")
_define("tensor")
_define("memref")
_define("scf")
_define("cf")
_define("affine")
_define("bufferization")
_define("complex", complete=False, constant="complex.constant")
_define("shape", complete=False)
_define("transform", complete=False, rare=True)
_define("ub", constant="ub.poison")
_define("index", constant="index.constant")
_define("vector", rare=True)
_define("llvm", complete=False, constant="llvm.mlir.constant", rare=True)
_define("omp", complete=False, rare=True)
_define("tosa", complete=False, constant="tosa.const", rare=True)
_define("tm_tensor", rare=True)

# Upstream's other dialects need no flag, and pass through in generic form.
_PASSED_THROUGH = """
    acc amdgpu amx arm_neon arm_sme arm_sve async dlti emitc gpu irdl ml_program mpi
    nvgpu nvvm pdl pdl_interp ptr quant rocdl shard smt sparse_tensor spirv test
    wasmssa x86vector xegpu xevm
"""
for _name in _PASSED_THROUGH.split():
    Dialect(_name)


def canonical_patterns() -> "PatternSet":
    from pyopt.dialects.canonical import PATTERNS  # reading and printing need no rewrites

    return PATTERNS

"""Writes a module of the llvm dialect as LLVM IR."""

from pyopt.native.llvm_ir.module import ModuleWriter, translate

__all__ = ["ModuleWriter", "translate"]

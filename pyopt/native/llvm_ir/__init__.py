"""Writes a module of the llvm dialect as LLVM IR."""

from pyopt.native.llvm_ir.module import ModuleWriter as ModuleWriter
from pyopt.native.llvm_ir.module import translate as translate

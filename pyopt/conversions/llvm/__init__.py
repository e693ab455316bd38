"""Lowering to the llvm dialect. Each module named for a dialect has that dialect's `patterns`."""

from pyopt.conversions.llvm.descriptors import Descriptor, UnrankedDescriptor
from pyopt.conversions.llvm.lowering import Lowering, lower
from pyopt.conversions.llvm.type_converter import LLVMTypes

__all__ = ["Descriptor", "LLVMTypes", "Lowering", "UnrankedDescriptor", "lower"]

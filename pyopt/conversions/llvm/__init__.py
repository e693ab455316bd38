"""Lowering to the llvm dialect. Each module named for a dialect has that dialect's `patterns`."""

from pyopt.conversions.llvm.descriptors import Descriptor as Descriptor
from pyopt.conversions.llvm.descriptors import UnrankedDescriptor as UnrankedDescriptor
from pyopt.conversions.llvm.lowering import Lowering as Lowering
from pyopt.conversions.llvm.lowering import lower as lower
from pyopt.conversions.llvm.type_converter import LLVMTypes as LLVMTypes

"""The conversion driver, as every lowering to the llvm dialect sets it up."""

from collections.abc import Callable, Iterable, Sequence

from pyopt.conversions.llvm.descriptors import Descriptor
from pyopt.conversions.llvm.emitter import Emitter
from pyopt.conversions.llvm.type_converter import LLVMTypes
from pyopt.dialects import llvm
from pyopt.ir import Operation, Type, Value
from pyopt.ir.types import MemRefType, UnrankedMemRefType
from pyopt.rewrite import Pattern
from pyopt.rewrite.casts import CAST
from pyopt.rewrite.conversion import convert


class Lowering(Emitter):
    """The rewriter that patterns get."""

    def assemble(self, parts: Sequence[Value], original: Type) -> Value | None:
        """A memref's descriptor, from the arguments as which a function has received it."""
        if isinstance(original, MemRefType) and isinstance(parts[0].type, llvm.PointerType):
            if len(parts) == 1:
                return Descriptor.at(self, original, parts[0]).value
            return Descriptor.pack(self, original, parts).value
        if isinstance(original, UnrankedMemRefType) and len(parts) == 2:
            return self.struct(self.type(original), parts)
        return None


def is_lowered(op: Operation) -> bool:
    return op.dialect == "llvm" or op.name == CAST


def lower(
    root: Operation,
    patterns: Iterable[Pattern],
    types: LLVMTypes | None = None,
    is_legal: Callable[[Operation], bool] = is_lowered,
) -> None:
    """What no pattern takes stays as it is, unless it folds."""
    convert(root, patterns, types or LLVMTypes(), is_legal=is_legal, fold=True, converter=Lowering)

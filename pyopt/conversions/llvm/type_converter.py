"""What each type becomes in the llvm dialect."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pyopt.dialects import llvm
from pyopt.dialects.llvm.types import is_compatible
from pyopt.dialects.memref.layout import find_layout, is_fully_static
from pyopt.ir import Type
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.types import (
    AnyMemRefType,
    ComplexType,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    MemRefType,
    UnrankedMemRefType,
    VectorType,
)


@dataclass
class LLVMTypes:
    """A `TypeConverter`, with the options that every lowering must agree on."""

    index_bitwidth: int = 0  # 0 for that of a pointer
    bare_pointers: bool = False  # functions take and return a memref as its address alone
    aligned_alloc: bool = False
    generic_functions: bool = False  # `_mlir_memref_to_llvm_alloc` for `malloc`, and so on
    negative_strides: bool = False  # a dynamic stride in a layout may be negative
    _known: dict[Type, Type | None] = field(default_factory=dict, repr=False)

    @property
    def index(self) -> IntegerType:
        return IntegerType(self.index_bitwidth or 64)

    def __call__(self, type: Type) -> Type | None:
        if type not in self._known:
            self._known[type] = type if is_compatible(type) else self._convert(type)
        return self._known[type]

    def _convert(self, type: Type) -> Type | None:
        if type.representation is not type:
            return self(type.representation)
        match type:
            case IndexType():
                return self.index
            case IntegerType() | FloatType():  # LLVM has no signedness, and no tiny floats
                return IntegerType(type.width) if type is not FloatType("tf32") else None
            case FunctionType():
                return llvm.ptr
            case ComplexType() if part := self(type.part):
                return llvm.StructType((part, part))
            case VectorType() if element := self(type.element):
                return _nested_vectors(type, element)
            case MemRefType() if self(type.element) and find_layout(type):
                if (pointer := pointer_into(type)) is None:
                    return None
                lists = (llvm.ArrayType(type.rank, self.index),) * 2 if type.rank else ()
                return llvm.StructType((pointer, pointer, self.index, *lists))
            case UnrankedMemRefType() if self(type.element) and pointer_into(type):
                return llvm.StructType((self.index, llvm.ptr))
        return None

    def as_arguments(self, type: Type, bare_pointers: bool) -> Sequence[Type] | None:
        """A function takes each member of a memref's descriptor as an argument of its own."""
        if (converted := self(type)) is None:
            return None
        if not isinstance(type, AnyMemRefType):
            return [converted]
        assert isinstance(converted, llvm.StructType)
        if bare_pointers:
            is_known = isinstance(type, MemRefType) and is_fully_static(type)
            return converted.members[:1] if is_known else None
        if isinstance(type, MemRefType):
            return [*converted.members[:3], *[self.index] * (2 * type.rank)]
        return converted.members


def pointer_into(type: AnyMemRefType) -> Type | None:
    """None unless the memory space is a number."""
    if type.memory_space is None:
        return llvm.ptr
    space = type.memory_space
    return llvm.PointerType(space.value) if isinstance(space, IntegerAttr) else None


def nested_arrays(shape: Sequence[int], element: Type) -> Type:
    for size in reversed(shape):
        element = llvm.ArrayType(size, element)
    return element


def _nested_vectors(type: VectorType, element: Type) -> Type | None:
    """`vector<2x4xf32>` is an array of two `vector<4xf32>`."""
    *outer, last = type.shape or (1,)
    if type.scalable - {len(outer)}:
        return None
    scalable = frozenset({0} if type.scalable else ())
    return nested_arrays(outer, VectorType((last,), element, scalable))

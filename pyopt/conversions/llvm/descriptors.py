"""A memref in the llvm dialect is a struct that describes it. Reading a field emits an op."""

from collections.abc import Sequence
from typing import Self

from pyopt.conversions.llvm.emitter import Emitter
from pyopt.conversions.llvm.type_converter import pointer_into
from pyopt.dialects import llvm
from pyopt.dialects.memref.layout import layout_of
from pyopt.ir import DYNAMIC, Mixed, Type, Value
from pyopt.ir.data_layout import store_size
from pyopt.ir.types import AnyMemRefType, MemRefType, UnrankedMemRefType, i8

ALLOCATED, ALIGNED, OFFSET, SIZES, STRIDES = range(5)
POINTER_BYTES = store_size(llvm.ptr)
_OVERFLOW_FOR = {"inbounds": "nsw", "nusw": "nsw", "nuw": "nuw"}


class Descriptor:
    """`{allocated, aligned, offset, sizes[rank], strides[rank]}`

    `allocated` is the address to free, and the elements start `offset` after `aligned`.
    """

    def __init__(self, b: Emitter, type: MemRefType, value: Value | None = None) -> None:
        """Without a value it starts as poison, to be filled in by `set`."""
        self.b, self.type = b, type
        self.value = value or b.poison(b.type(type))

    @classmethod
    def of(cls, b: Emitter, memref: Value) -> Self:
        assert isinstance(memref.type, MemRefType)
        return cls(b, memref.type, b.value(memref))

    @classmethod
    def pack(cls, b: Emitter, type: MemRefType, members: Sequence[Value]) -> Self:
        """The reverse of `unpack`."""
        whole, (allocated, aligned, offset, *lists) = cls(b, type), members
        whole.set_start(allocated, aligned, offset)
        whole.set_dimensions(lists[: type.rank], lists[type.rank :])
        return whole

    @classmethod
    def at(cls, b: Emitter, type: MemRefType, address: Value) -> Self:
        """For a type that says everything but the address."""
        whole, layout = cls(b, type), layout_of(type)
        whole.set_start(address, address, layout.offset)
        whole.set_dimensions(type.shape, layout.strides)
        return whole

    def unpack(self) -> list[Value]:
        start, dims = [self.allocated(), self.aligned(), self.offset()], range(self.type.rank)
        return [*start, *map(self.size, dims), *map(self.stride, dims)]

    def allocated(self) -> Value:
        return self.b.member(self.value, ALLOCATED)

    def aligned(self) -> Value:
        return self.b.member(self.value, ALIGNED)

    def offset(self) -> Value:
        return self.b.member(self.value, OFFSET)

    def size(self, dim: int) -> Value:
        return self.b.member(self.value, SIZES, dim)

    def stride(self, dim: int) -> Value:
        return self.b.member(self.value, STRIDES, dim)

    def set(self, item: Mixed, *position: int) -> None:
        self.value = self.b.with_member(self.value, self.b.index(item), *position)

    def set_start(self, allocated: Value, aligned: Value, offset: Mixed) -> None:
        for position, item in enumerate((allocated, aligned, offset)):
            self.set(item, position)

    def set_dimensions(self, sizes: Sequence[Mixed], strides: Sequence[Mixed]) -> None:
        for dim, (size, stride) in enumerate(zip(sizes, strides, strict=True)):
            self.set(size, SIZES, dim)
            self.set(stride, STRIDES, dim)

    def address(self, indices: Sequence[Value] = (), no_wrap: Sequence[str] = ()) -> Value:
        """Of an element, by its converted indices; without any, of the first."""
        b, element, layout = self.b, self.b.type(self.type.element), layout_of(self.type)
        base = self.aligned()
        if layout.offset:
            offset = self.offset() if layout.offset == DYNAMIC else b.index(layout.offset)
            base = b.gep(base, element, offset)
        if self._may_step_back():
            no_wrap = [word for word in no_wrap if word != "nuw"]
        overflow = [_OVERFLOW_FOR[word] for word in no_wrap]
        total = None
        for dim, (index, stride) in enumerate(zip(indices, layout.strides, strict=False)):
            if stride != 1:
                step = self.stride(dim) if stride == DYNAMIC else b.index(stride)
                index = b.op(llvm.Mul, index, step, overflow=overflow)
            total = b.op(llvm.Add, total, index, overflow=overflow) if total else index
        return b.gep(base, element, total, no_wrap=no_wrap) if total else base

    def _may_step_back(self) -> bool:
        strides = () if self.type.has_identity_layout else layout_of(self.type).strides
        return any(self.b.types.negative_strides if n == DYNAMIC else n < 0 for n in strides)


class UnrankedDescriptor:
    """`{rank, address}`, where the address is that of a `Descriptor`, mostly on the stack."""

    def __init__(self, b: Emitter, type: UnrankedMemRefType, value: Value) -> None:
        self.b, self.type, self.value = b, type, value
        pointer = pointer_into(type)
        assert pointer
        self.pointer: Type = pointer

    @classmethod
    def of(cls, b: Emitter, memref: Value) -> Self:
        assert isinstance(memref.type, UnrankedMemRefType)
        return cls(b, memref.type, b.value(memref))

    def unpack(self) -> list[Value]:
        return [self.rank(), self.ranked()]

    def rank(self) -> Value:
        return self.b.member(self.value, 0)

    def ranked(self) -> Value:
        return self.b.member(self.value, 1)

    def field(self, ranked: Value, position: int) -> Value:
        """The address of `ALLOCATED`, `ALIGNED` or `OFFSET` in the ranked descriptor."""
        return self.b.gep(ranked, self.pointer, position) if position else ranked

    def sizes(self, ranked: Value) -> Value:
        """The address of the sizes, which the strides follow."""
        index = self.b.types.index
        head = llvm.StructType((self.pointer, self.pointer, index, index))
        return self.b.gep(ranked, head, 0, SIZES)

    def bytes(self) -> Value:
        """The size of the ranked descriptor: two pointers, and 1 + 2 * rank integers."""
        b = self.b
        one, two, index_bytes = b.index(1), b.index(2), b.index(store_size(b.types.index))
        pointers = b.op(llvm.Mul, two, b.index(POINTER_BYTES))
        count = b.op(llvm.Add, b.op(llvm.Mul, two, self.rank()), one)
        return b.op(llvm.Add, pointers, b.op(llvm.Mul, count, index_bytes))

    def copied(self, to_heap: bool) -> Value:
        """A callee copies its result to the heap, and the caller from there to its own stack."""
        b, size = self.b, self.bytes()
        if to_heap:
            copy = b.call("malloc", [size], llvm.ptr).result
        else:
            copy = b.emit(llvm.Alloca.create(i8, size))
        source = self.ranked()
        b.copy_bytes(copy, source, size)
        if not to_heap:
            b.call("free", [source])
        whole = b.poison(self.value.type)
        return b.with_member(b.with_member(whole, self.rank(), 0), copy, 1)


def descriptor_of(b: Emitter, type: AnyMemRefType, value: Value) -> Descriptor | UnrankedDescriptor:
    if isinstance(type, MemRefType):
        return Descriptor(b, type, value)
    return UnrankedDescriptor(b, type, value)


def read_fields(b: Emitter, memref: Value, *positions: int) -> list[Value]:
    """Any of `ALLOCATED`, `ALIGNED` and `OFFSET`, whether the rank is known or not."""
    if isinstance(memref.type, MemRefType):
        descriptor = b.value(memref)
        return [b.member(descriptor, position) for position in positions]
    whole = UnrankedDescriptor.of(b, memref)
    ranked, types = whole.ranked(), (whole.pointer, whole.pointer, b.types.index)
    return [b.load(whole.field(ranked, position), types[position]) for position in positions]

"""The ops that ask for a buffer, or that name one."""

from pyopt.conversions.bufferize.buffer_types import BufferTypes
from pyopt.conversions.bufferize.model import Access, Alias, Bufferizable, Insertion
from pyopt.conversions.bufferize.rewriter import BufferRewriter
from pyopt.dialects import bufferization, memref
from pyopt.ir import Value
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.types import AnyMemRefType
from pyopt.rewrite import Replacement


class AllocTensor(Bufferizable):
    op: bufferization.AllocTensor

    def defines_contents(self) -> bool:
        return self.op.copy is not None

    def buffer_type(self, value: Value, types: BufferTypes) -> AnyMemRefType:
        space = self.op.memory_space
        if space is None and self.op.copy:
            space = types.of(self.op.copy).memory_space
        is_default = isinstance(space, IntegerAttr) and space.value == 0
        return types.contiguous(value.type, None if is_default else space)

    def rewrite(self, rewriter: BufferRewriter) -> Replacement | None:
        op = self.op
        if not op.is_used:
            rewriter.erase(op)
            return None
        if op.copy:
            return rewriter.duplicate(rewriter.buffer(op.copy), rewriter.types.of(op.result))
        return rewriter.allocate(rewriter.types.of(op.result), op.dynamic_sizes)


class DeallocTensor(Bufferizable):
    op: bufferization.DeallocTensor

    def access(self, position: int) -> Access:
        return Access()

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        return memref.Dealloc([rewriter.buffer(self.op.source)])


class ToTensor(Bufferizable):
    op: bufferization.ToTensor

    def is_writable(self, value: Value) -> bool:
        return self.op.writable

    def buffer_type(self, value: Value, types: BufferTypes) -> AnyMemRefType:
        assert isinstance(self.op.source.type, AnyMemRefType)
        return self.op.source.type


class ToBuffer(Bufferizable):
    """There is no telling what becomes of the buffer."""

    op: bufferization.ToBuffer

    def access(self, position: int) -> Access:
        return Access(reads=True, writes=not self.op.read_only)


class MaterializeInDestination(Bufferizable):
    op: bufferization.MaterializeInDestination

    def access(self, position: int) -> Access:
        if position == 0:
            return Access(reads=True, is_pinned=True)
        return Access(writes=True, aliases=[Alias(self.op.result)], is_pinned=True)

    def is_elementwise(self, read: int, written: int) -> bool:
        return True

    def insertion(self) -> Insertion:
        return Insertion(source=0, dest=1)

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        dest = rewriter.buffer(self.op.dest)
        rewriter.copy(rewriter.buffer(self.op.source), dest)
        return [dest] if self.op.results else []

"""Ops that measure a tensor, or read or write some of its elements."""

from pyopt.conversions.bufferize.model import Access, Bufferizable, Insertion
from pyopt.conversions.bufferize.ops.tensor.views import subview
from pyopt.conversions.bufferize.rewriter import BufferRewriter
from pyopt.dialects import memref, tensor
from pyopt.ir.values import constant_int
from pyopt.rewrite import Replacement


class Measure(Bufferizable):
    op: tensor.Dim | tensor.Rank

    def access(self, position: int) -> Access:
        return Access()

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        kind = memref.Dim if isinstance(self.op, tensor.Dim) else memref.Rank
        return kind(map(rewriter.buffer, self.op.operands), self.op.result_types)


class Extract(Bufferizable):
    op: tensor.Extract

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        return memref.Load.create(rewriter.buffer(self.op.source), self.op.indices)


class Insert(Bufferizable):
    op: tensor.Insert

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        dest = rewriter.buffer(self.op.dest)
        rewriter.insert(memref.Store.create(self.op.scalar, dest, self.op.indices))
        return dest


class InsertSlice(Bufferizable):
    """Where the source was computed in its box, the copy is one that `--canonicalize` removes."""

    op: tensor.InsertSlice

    def access(self, position: int) -> Access:
        op, access = self.op, super().access(position)
        is_whole = tuple(map(constant_int, op.sizes)) == op.dest.ranked_type.shape
        is_replaced = access.writes and is_whole and op.has_zero_offsets and op.has_unit_strides
        return access._replace(reads=not is_replaced)

    def insertion(self) -> Insertion:
        return Insertion(source=0, dest=1, box=self.op.box)

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        dest = rewriter.buffer(self.op.dest)
        box = rewriter.emit(subview(dest, self.op))
        rewriter.copy(rewriter.buffer(self.op.source), box)
        return dest


class ParallelInsertSlice(Bufferizable):
    op: tensor.ParallelInsertSlice

    def access(self, position: int) -> Access:
        return Access(reads=True) if position == 0 else Access(writes=True, is_pinned=True)

    def insertion(self) -> Insertion:
        return Insertion(source=0, dest=1, box=self.op.box)

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        assert self.op.parent
        outside = rewriter.before(self.op.parent)
        source, dest = rewriter.buffer(self.op.source), rewriter.buffer(self.op.dest)
        outside.copy(source, outside.emit(subview(dest, self.op)))
        return ()

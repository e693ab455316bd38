"""Ops whose result is the operand's buffer, or a part of it, under another type."""

from collections.abc import Collection, Sequence

from pyopt.conversions.bufferize.buffer_types import BufferTypes
from pyopt.conversions.bufferize.model import Access, Alias, Bufferizable
from pyopt.conversions.bufferize.rewriter import BufferRewriter, copy_of
from pyopt.dialects import memref, shaped, tensor
from pyopt.dialects.memref.layout import find_layout, times
from pyopt.dialects.memref.reshapes import collapsed_type, expanded_type
from pyopt.dialects.memref.subview import subview_type, verifiable_strides
from pyopt.ir import DYNAMIC, Mixed, Operation, Value
from pyopt.ir.types import AnyMemRefType, MemRefType, TensorType
from pyopt.rewrite import Replacement


class Cast(Bufferizable):
    op: tensor.Cast

    def access(self, position: int) -> Access:
        return Access(aliases=[Alias(self.op.result)])

    def buffer_type(self, value: Value, types: BufferTypes) -> AnyMemRefType:
        source = types.of(self.op.source)
        if isinstance(source, MemRefType) and isinstance(value.type, TensorType):
            return source.with_shape(value.type.shape)
        return types.general(value.type, source.memory_space)

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        source = rewriter.buffer(self.op.source)
        return shaped.cast_to(rewriter, source, rewriter.types.of(self.op.result))


class ExtractSlice(Bufferizable):
    op: tensor.ExtractSlice

    def access(self, position: int) -> Access:
        return Access(aliases=[Alias(self.op.result, is_whole=False)])

    def buffer_type(self, value: Value, types: BufferTypes) -> AnyMemRefType:
        source = _strided(self.op, types)
        return subview_type(source, *_subview_box(source, self.op))

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        return subview(rewriter.buffer(self.op.source), self.op)


class ExpandShape(Bufferizable):
    op: tensor.ExpandShape

    def access(self, position: int) -> Access:
        return Access(aliases=[Alias(self.op.result)])

    def buffer_type(self, value: Value, types: BufferTypes) -> AnyMemRefType:
        return expanded_type(_strided(self.op, types), self.op.groups, value.ranked_type.shape)

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        op, source = self.op, rewriter.buffer(self.op.source)
        type = rewriter.types.of(op.result)
        if op.groups:
            return memref.ExpandShape.create(source, op.groups, type, op.sizes)
        # Unlike a tensor, a memref of rank 0 expands only to sizes that are plainly 1.
        ones = (1,) * op.result.ranked_type.rank
        plain = expanded_type(memref.memref_type(source), op.groups, ones)
        view = rewriter.emit(memref.ExpandShape.create(source, op.groups, plain, ones))
        return shaped.cast_to(rewriter, view, type)


class CollapseShape(Bufferizable):
    """It reads, since dimensions that may not be contiguous are copied first."""

    op: tensor.CollapseShape

    def access(self, position: int) -> Access:
        return Access(reads=True, aliases=[Alias(self.op.result)])

    def buffer_type(self, value: Value, types: BufferTypes) -> AnyMemRefType:
        return self._view_type(types) or _copy_type(self.op, types)

    def _view_type(self, types: BufferTypes) -> MemRefType | None:
        source = types.of(self.op.source)
        assert isinstance(source, MemRefType)
        if not source.has_identity_layout:
            if (layout := find_layout(source)) is None:
                return None
            for dim in (dim for group in self.op.groups for dim in group[1:]):
                step = times(layout.strides[dim], source.shape[dim])
                if source.shape[dim - 1] != 1 and DYNAMIC in (step, layout.strides[dim - 1]):
                    return None
        return collapsed_type(source, self.op.groups)

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        op, source = self.op, rewriter.buffer(self.op.source)
        if not self._view_type(rewriter.types):
            source = rewriter.buffer(copy_of(rewriter, op.source))
        if not op.groups:
            type = memref.memref_type(source)
            source = shaped.cast_to(rewriter, source, type.with_shape([1] * type.rank))
        return memref.CollapseShape.create(source, op.groups)


class Reshape(Bufferizable):
    """It reads, since a source that is not contiguous is copied first."""

    op: tensor.Reshape

    def access(self, position: int) -> Access:
        return Access(reads=True, aliases=[Alias(self.op.result)] if position == 0 else [])

    def buffer_type(self, value: Value, types: BufferTypes) -> AnyMemRefType:
        return _copy_type(self.op, types)

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        op = self.op
        source, shape = rewriter.buffer(op.source), rewriter.buffer(op.shape)
        if isinstance(source.type, MemRefType) and not source.type.has_identity_layout:
            source = rewriter.buffer(copy_of(rewriter, op.source))
        return memref.Reshape.build(source=source, shape=shape, result=rewriter.types.of(op.result))


def subview(buffer: Value, op: shaped.Slice) -> memref.SubView:
    """The box of the buffer that the op takes out of a tensor, or puts into one."""
    return memref.SubView.create(buffer, *_subview_box(memref.memref_type(buffer), op))


def _subview_box(
    source: MemRefType, op: shaped.Slice
) -> tuple[Sequence[Mixed], Sequence[Mixed], Sequence[Mixed], Collection[int]]:
    dropped = _dropped_dims(op)
    return op.offsets, op.sizes, verifiable_strides(source, *op.box, dropped), dropped


def _dropped_dims(op: shaped.Slice) -> frozenset[int]:
    dropped = shaped.rank_reduction(shaped.static_sizes(op.sizes), op.part.ranked_type.shape)
    return op.dropped_dims if dropped is None else dropped


def _strided(op: Operation, types: BufferTypes) -> MemRefType:
    source = types.of(op.operands[0])
    if not isinstance(source, MemRefType) or find_layout(source) is None:
        raise op.error(f"cannot be a view of '{source}', which is not strided")
    return source


def _copy_type(op: Operation, types: BufferTypes) -> AnyMemRefType:
    return types.contiguous(op.result.type, types.of(op.operands[0]).memory_space)

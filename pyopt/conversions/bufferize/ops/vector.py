"""The vector ops that read or write tensors take buffers just as well."""

from pyopt.conversions.bufferize.buffer_types import BufferTypes
from pyopt.conversions.bufferize.model import Access, Alias, Bufferizable, is_tensor
from pyopt.conversions.bufferize.rewriter import BufferRewriter
from pyopt.dialects import vector
from pyopt.ir import DYNAMIC, Value
from pyopt.ir.types import AnyMemRefType
from pyopt.ir.values import constant_int
from pyopt.rewrite import Replacement


class Read(Bufferizable):
    op: vector.TransferRead | vector.Gather


class TransferWrite(Bufferizable):
    op: vector.TransferWrite

    def access(self, position: int) -> Access:
        return super().access(position)._replace(reads=not self._replaces_all())

    def _replaces_all(self) -> bool:
        op = self.op
        if op.is_masked or any(constant_int(index) != 0 for index in op.indices):
            return False
        lanes = dict(zip(op.permutation_map.dim_positions, op.vector_type.shape, strict=False))
        sizes = enumerate(op.base_type.shape)
        return all(size != DYNAMIC and size <= lanes.get(dim, 1) for dim, size in sizes)


class Scatter(Bufferizable):
    op: vector.Scatter

    def access(self, position: int) -> Access:
        return Access(reads=True, writes=True, aliases=[Alias(self.op.result)])

    def buffer_type(self, value: Value, types: BufferTypes) -> AnyMemRefType:
        return types.of(self.op.base)

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        buffer = rewriter.buffer(self.op.base)
        rewriter.insert(self.op.with_fields(base=buffer, outputs=[]))
        return buffer


class Mask(Bufferizable):
    op: vector.Mask

    def buffer_type(self, value: Value, types: BufferTypes) -> AnyMemRefType:
        return types.of(self.op.yielded[value.index])

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        op, end = self.op, self.op.region.entry.terminator
        for inner in op.region.entry.without_terminator():
            if not isinstance(inner, vector.Maskable):
                rewriter.move(inner)  # a copy, say, for which the region has no room
        yielded = list(end.operands)
        end.set_operands(value for value in yielded if not is_tensor(value))
        mask = op.with_fields(outputs=end.operand_types, region=op.region.take_blocks())
        kept = iter(rewriter.insert(mask).results)
        return [rewriter.buffer(value) if is_tensor(value) else next(kept) for value in yielded]


class Yield(Bufferizable):
    op: vector.Yield

    def access(self, position: int) -> Access:
        assert self.op.parent
        return Access(reads=True, aliases=[Alias(self.op.parent.results[position])], is_pinned=True)

    def rewrite(self, rewriter: BufferRewriter) -> None:
        """That is left to the mask."""

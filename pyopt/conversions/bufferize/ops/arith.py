"""Constants become globals, and a select chooses between buffers."""

from pyopt.conversions.bufferize.buffer_types import BufferTypes
from pyopt.conversions.bufferize.model import Access, Alias, Bufferizable
from pyopt.conversions.bufferize.rewriter import BufferRewriter
from pyopt.dialects import arith, memref
from pyopt.ir import Value
from pyopt.ir.types import AnyMemRefType, MemRefType, element_type, i1
from pyopt.rewrite import Replacement


class Constant(Bufferizable):
    op: arith.Constant

    def is_writable(self, value: Value) -> bool:
        return False

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        op, alignment = self.op, self.program.options.buffer_alignment or None
        if not op.result.ranked_type.is_static:
            raise op.error("of a dynamic shape cannot become a global buffer")
        type = MemRefType(op.result.ranked_type.shape, op.result.ranked_type.element)
        holder = self.program.symbols_around(op).constant(op.value, type, alignment)
        holder.location = op.location
        return memref.GetGlobal.build(symbol=holder.sym_name, result=type)


class Select(Bufferizable):
    op: arith.Select

    def access(self, position: int) -> Access:
        return Access(aliases=[Alias(self.op.result, is_certain=False)])

    def buffer_type(self, value: Value, types: BufferTypes) -> AnyMemRefType:
        return types.joined(value, self.op.operands[1:])

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        if self.op.condition.type is not i1:
            error = self.op.error("only i1 condition values are supported")
            raise error.with_note(self.op.location, "run --convert-elementwise-to-linalg first")
        buffers = [rewriter.buffer(value) for value in self.op.operands[1:]]
        type = rewriter.types.of(self.op.result)
        choices = [rewriter.converted(buffer, type) for buffer in buffers]
        return arith.Select.create(self.op.condition, *choices)


class IndexCast(Bufferizable):
    op: arith.IndexCast

    def access(self, position: int) -> Access:
        return Access(aliases=[Alias(self.op.result)])

    def buffer_type(self, value: Value, types: BufferTypes) -> AnyMemRefType:
        return types.of(self.op.operands[0]).with_element(element_type(value.type))

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        source = rewriter.buffer(self.op.operands[0])
        return arith.IndexCast([source], [rewriter.types.of(self.op.result)])

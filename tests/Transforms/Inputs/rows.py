"""Two ops on tensors that say how they are bufferized: a view, and a write."""

from pyopt import Operation, meaning, ops
from pyopt.conversions.bufferize import Access, Alias, Bufferizable
from pyopt.dialects import arith, linalg, memref


class RowOp(Operation):
    effects = ops.Effect.NONE

    row = ops.Operand(ops.RANKED_TENSOR)
    result = ops.Result(ops.RANKED_TENSOR)


class Tail(RowOp, name="rows.tail"):
    """All but the first element."""


class Clear(RowOp, name="rows.clear"):
    """As many zeros as the row has elements."""


@meaning
def tail(op: Tail, row):
    return row[1:]


@meaning
def clear(op: Clear, row):
    return row * 0


class TailIsView(Bufferizable):
    op: Tail

    def access(self, position):
        return Access(aliases=[Alias(self.op.result, is_whole=False)])

    def buffer_type(self, value, types):
        return types.general(value.type)

    def rewrite(self, rewriter):
        op = self.op
        view = memref.SubView.create(rewriter.buffer(op.row), [1], op.result.type.shape, [1])
        return memref.Cast.create(rewriter.emit(view), rewriter.types.of(op.result))


class ClearInPlace(Bufferizable):
    op: Clear

    def access(self, position):
        return Access(writes=True, aliases=[Alias(self.op.result)])

    def buffer_type(self, value, types):
        return types.of(self.op.row)

    def rewrite(self, rewriter):
        buffer = rewriter.buffer(self.op.row)
        zero = rewriter.emit(arith.Constant.of(0, buffer.type.element))
        rewriter.insert(linalg.Fill.create([zero], [buffer]))
        return buffer

"""Ops whose result is a new buffer."""

from itertools import product

from pyopt.conversions.bufferize.buffer_types import BufferTypes
from pyopt.conversions.bufferize.model import Bufferizable
from pyopt.conversions.bufferize.rewriter import BufferRewriter, blank_like
from pyopt.dialects import affine, linalg, memref, shaped, tensor
from pyopt.dialects.linalg.structured import empty_body
from pyopt.ir import DYNAMIC, AffineMap, Mixed, Value
from pyopt.ir.affine import Symbol
from pyopt.ir.types import AnyMemRefType
from pyopt.ir.values import as_mixed
from pyopt.rewrite import Replacement


class Empty(Bufferizable):
    op: tensor.Empty

    def defines_contents(self) -> bool:
        return False

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        return blank_like(rewriter, self.op.result)


class FromElements(Bufferizable):
    op: tensor.FromElements

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        op, shape = self.op, self.op.result.ranked_type.shape
        buffer = rewriter.buffer(blank_like(rewriter, op.result))
        numbers = [rewriter.constant(n) for n in range(max(shape, default=0) if op.elements else 0)]
        places = product(*(numbers[:size] for size in shape))
        for element, indices in zip(op.elements, places, strict=True):
            rewriter.insert(memref.Store.create(element, buffer, indices))
        return buffer


class Splat(Bufferizable):
    op: tensor.Splat

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        map = _map_into(rewriter, blank_like(rewriter, self.op.result))
        rewriter.at_end(map.body).insert(linalg.Yield([self.op.scalar]))
        return map


class Generate(Bufferizable):
    op: tensor.Generate

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        return _generate(rewriter, self.op, blank_like(rewriter, self.op.result))


class Pad(Bufferizable):
    """All of the result is filled with padding, and then the source is put in the middle."""

    op: tensor.Pad

    def buffer_type(self, value: Value, types: BufferTypes) -> AnyMemRefType:
        return types.contiguous(value.type, types.of(self.op.source).memory_space)

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        op = self.op
        low, high = list(map(as_mixed, op.low)), list(map(as_mixed, op.high))
        # Nothing uses these sums, but they are part of what mlir-opt prints.
        total = AffineMap.of(0, [Symbol(0) + Symbol(1) + Symbol(2)], 3)
        for dim, size in enumerate(op.result.ranked_type.shape):
            if size == DYNAMIC:
                terms = [rewriter.emit(tensor.Dim.create(op.source, rewriter.constant(dim)))]
                terms += map(rewriter.as_value, (low[dim], high[dim]))
                rewriter.insert(affine.Apply.create(total, terms))
        blank = blank_like(rewriter, op.result, rewriter.types.of(op.result).memory_space)
        filled = _generate(rewriter, op, blank)
        sizes = shaped.sizes_of(rewriter, op.source)
        return tensor.InsertSlice.create(op.source, filled, low, sizes, [1] * len(sizes))


class Concat(Bufferizable):
    op: tensor.Concat

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        op, rank = self.op, self.op.result.ranked_type.rank
        buffer = rewriter.buffer(blank_like(rewriter, op.result))
        offsets: list[Mixed] = [0] * rank
        sizes = shaped.sizes_of(rewriter, buffer)
        for part in map(rewriter.buffer, op.inputs):
            sizes[op.dim] = shaped.size_of(rewriter, part, op.dim)
            box = memref.SubView.create(buffer, offsets, sizes, [1] * rank)
            rewriter.copy(part, rewriter.emit(box))
            terms = [offsets[op.dim], sizes[op.dim]]
            offsets[op.dim] = affine.composed_apply(rewriter, Symbol(0) + Symbol(1), terms)
        return buffer


def _map_into(rewriter: BufferRewriter, dest: Value) -> linalg.Map:
    """With no inputs, and no ops in its body yet."""
    map = linalg.Map.build(init=dest, outputs=[dest.type], region=empty_body([dest]))
    return rewriter.insert(map)


def _generate(rewriter: BufferRewriter, op: tensor.Generate | tensor.Pad, dest: Value) -> Value:
    """Fill the tensor with what the op's body yields for each position."""
    map = _map_into(rewriter, dest)
    inside = rewriter.at_end(map.body)
    indices = [inside.emit(linalg.Index.create(dim)) for dim in range(dest.ranked_type.rank)]
    end = op.body.terminator
    inside.inline(op.body, indices)
    inside.replace(end, linalg.Yield(end.operands))
    return map.result

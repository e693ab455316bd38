"""A linalg op takes buffers as it takes tensors."""

from pyopt.conversions.bufferize.model import Access, Bufferizable, Insertion
from pyopt.conversions.bufferize.rewriter import BufferRewriter
from pyopt.dialects import linalg
from pyopt.rewrite import Replacement


class Structured(Bufferizable):
    op: linalg.StructuredOp

    def access(self, position: int) -> Access:
        access = super().access(position)
        keeps_some = access.writes and not self._covers(position)
        return access._replace(reads=self.op.body_uses(position) or keeps_some)

    def _covers(self, position: int) -> bool:
        """Whether the loops come to every element of an operand, unlike `(i) -> (i, i)`."""
        loops = self.op.indexing_maps[position].dim_positions
        shape = self.op.operands[position].ranked_type.shape
        walked = [loop for loop, size in zip(loops, shape, strict=True) if size != 1]
        return None not in walked and len(set(walked)) == len(walked)

    def is_elementwise(self, read: int, written: int) -> bool:
        maps = self.op.indexing_maps
        return self.op.is_all_parallel and maps[read].is_identity and maps[written].is_identity

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        if not self.op.is_on_tensors:
            raise self.op.error("op does not have pure tensor semantics", named=False)
        return rewriter.on_buffers(self.op)


class Copy(Structured):
    op: linalg.Copy

    def insertion(self) -> Insertion:
        return Insertion(source=0, dest=1)


class Softmax(Bufferizable):
    op: linalg.Softmax

    def access(self, position: int) -> Access:
        return super().access(position)._replace(reads=position == 0)

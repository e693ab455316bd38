"""Restricting a softmax to some of its rows."""

from collections.abc import Sequence

from pyopt.dialects import linalg, shaped
from pyopt.ir.types import shape_of
from pyopt.rewrite import Builder, Decline, Rewriter
from pyopt.transforms.linalg.tiling.base import Cuts, LoopNest, Part
from pyopt.transforms.linalg.tiling.box import Span, Spans, take


class SoftmaxLoops(LoopNest[linalg.Softmax]):
    @property
    def extents(self) -> Sequence[int]:
        return shape_of(self.op.input.type)

    def is_reduction(self, loop: int) -> bool:
        return loop == self.op.dimension

    def check(self, cuts: Cuts) -> None:
        super().check(cuts)
        if self.op.dimension in cuts:
            raise Decline(f"a softmax needs all of dimension {self.op.dimension} at once")

    def allows_empty_tiles(self, loop: int) -> bool:
        return True

    def domain(self, builder: Builder) -> list[Span]:
        zero = builder.constant(0)
        builder.constant(1)  # the unit step, which upstream's output has too
        return [Span(zero, size) for size in shaped.sizes_of(builder, self.op.input)]

    def restrict(self, rewriter: Rewriter, tile: Spans) -> Part:
        input, init = slices = [take(rewriter, operand, tile) for operand in self.op.operands]
        outputs = [init.result.type for _ in self.op.results]
        copy = self.op.with_fields(input=input.result, init=init.result, outputs=outputs)
        return Part(rewriter.insert(copy), copy.results, slices)

"""Restricting one of Winograd's transforms to some of its tiles, images and channels."""

from collections.abc import Sequence

from pyopt.dialects import affine, linalg, shaped
from pyopt.ir import DYNAMIC, AffineMap, Value
from pyopt.ir.affine import Dim
from pyopt.rewrite import Builder, Decline, Rewriter
from pyopt.transforms.linalg.tiling.base import Cuts, LoopNest, Part
from pyopt.transforms.linalg.tiling.box import Span, Spans, take, whole


class _TransformLoops(LoopNest[linalg.WinogradTransform]):
    """The loops run over one operand."""

    @property
    def fixed_loops(self) -> Sequence[int]:
        """Those that every part runs in full: at least the two within a tile."""
        return 0, 1

    @property
    def counted(self) -> Value:
        return self.op.source

    @property
    def extents(self) -> Sequence[int]:
        return self.counted.ranked_type.shape

    def check(self, cuts: Cuts) -> None:
        super().check(cuts)
        for loop in self.fixed_loops:
            if (extent := self.extents[loop]) == DYNAMIC or (loop in cuts and extent != 1):
                raise Decline(f"the transform needs all of loop {loop} at once, at a static size")

    def spans_for(self, number: int, box: Spans) -> dict[int, Span]:
        raise Decline(f"{self.op.name} cannot be restricted to a slice of its result")

    def domain(self, builder: Builder) -> list[Span]:
        return whole(shaped.sizes_of(builder, self.counted))

    def source_box(self, builder: Builder, tile: Spans) -> Spans:
        return tile

    def result_box(self, builder: Builder, number: int, tile: Spans) -> Spans:
        return self._settled(tile)

    def _settled(self, tile: Spans) -> Spans:
        """With static sizes for the fixed loops, which a tile size beyond theirs would hide."""
        return [
            Span(span.offset, self.extents[loop]) if loop in self.fixed_loops else span
            for loop, span in enumerate(tile)
        ]

    def restrict(self, rewriter: Rewriter, tile: Spans) -> Part:
        source = take(rewriter, self.op.source, self.source_box(rewriter, self._settled(tile)))
        init = take(rewriter, self.op.init, self.result_box(rewriter, 0, tile))
        copy = self.op.with_fields(source=source.result, init=init.result, result=init.result.type)
        return Part(rewriter.insert(copy), copy.results, [source, init])

    def image_box(self, builder: Builder, tile: Spans, overlap: int) -> Spans:
        """The pixels under some tiles, each of which reaches so far into the next."""
        _, _, *counts, images, channels = tile
        m = self.op.algorithm.m
        starts = [AffineMap.of(1, [Dim(0) * step]) for step in self.op.sides(m)]
        offsets = [
            affine.composed_apply_op(builder, start, [span.offset]).result
            for start, span in zip(starts, counts, strict=True)
        ]
        reach = Dim(0) * m + overlap
        sizes = [affine.composed_apply_op(builder, reach, [span.size]).result for span in counts]
        pixels = [
            Span(offsets[axis], sizes[axis] if axis in self.op.axes else span.size)
            for axis, span in enumerate(counts)
        ]
        return [images, *pixels, channels]


class FilterTransformLoops(_TransformLoops):
    @property
    def fixed_loops(self) -> Sequence[int]:
        return 1, 2

    def result_box(self, builder: Builder, number: int, tile: Spans) -> Spans:
        return [*whole(self.op.sides(self.op.algorithm.tile)), tile[3], tile[0]]


class InputTransformLoops(_TransformLoops):
    @property
    def counted(self) -> Value:
        return self.op.init

    @property
    def fixed_loops(self) -> Sequence[int]:
        """The verifier also wants a static size along an axis that is not transformed."""
        return [0, 1, *(2 + axis for axis in range(2) if axis not in self.op.axes)]

    def source_box(self, builder: Builder, tile: Spans) -> Spans:
        return self.image_box(builder, tile, self.op.algorithm.r - 1)


class OutputTransformLoops(_TransformLoops):
    def reads_init(self, number: int) -> bool:
        return True

    def result_box(self, builder: Builder, number: int, tile: Spans) -> Spans:
        return self.image_box(builder, tile, 0)

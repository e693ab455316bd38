"""Restricting pack and unpack. Their loops run over the result, less a packed tensor's tiles."""

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.analysis.ranges import known_divisor, upper_bound
from pyopt.dialects import affine, arith, linalg, shaped, tensor
from pyopt.ir import Mixed, Value
from pyopt.ir.affine import Dim, Symbol
from pyopt.ir.values import as_mixed, constant_int
from pyopt.rewrite import Builder, Decline, Rewriter
from pyopt.transforms.linalg.tiling.base import LoopNest, Part
from pyopt.transforms.linalg.tiling.box import Span, Spans, take, whole

_A, _B = Dim(0), Dim(1)


class PackLoops(LoopNest[linalg.Pack]):
    @property
    def extents(self) -> Sequence[int]:
        return self.op.packed_type.shape[: self.op.unpacked_type.rank]

    def allows_empty_tiles(self, loop: int) -> bool:
        return self.op.padding_value is None

    def spans_for(self, number: int, box: Spans) -> dict[int, Span]:
        outer = len(self.extents)
        for span, tile in zip(box[outer:], self.op.tiles, strict=True):
            if tuple(map(as_mixed, span)) != (0, as_mixed(tile), 1):
                raise Decline("the slice cuts through the packed tiles")
        return dict(enumerate(box[:outer]))

    def domain(self, builder: Builder) -> list[Span]:
        return super().domain(builder)[: len(self.extents)]

    def restrict(self, rewriter: Rewriter, tile: Spans) -> Part:
        op = self.op
        spans, tiles = dict(zip(op.outer_order, tile, strict=True)), op.tile_of
        box = []
        for dim, extent in enumerate(shaped.sizes_of(rewriter, op.source)):
            offset, size, _ = spans[dim]
            if dim in tiles:
                offset = affine.composed_apply(rewriter, _A * Symbol(0), [offset, tiles[dim]])
                size = affine.composed_apply(rewriter, _A * Symbol(0), [size, tiles[dim]])
            if op.padding_value:
                rest = affine.composed_apply(rewriter, _A - _B, [extent, offset])
                size = affine.composed_min(rewriter, [_A, _B], [size, rest])
            box.append(Span(offset, size))
        source = take(rewriter, op.source, box)
        dest = take(rewriter, op.dest, self.result_box(rewriter, 0, tile))
        copy = rewriter.insert(_between(op, source.result, dest.result))
        return Part(copy, copy.results, [source, dest])

    def result_box(self, builder: Builder, number: int, tile: Spans) -> Spans:
        return [*tile, *whole(shaped.sizes_of(builder, self.op.dest)[len(tile) :])]


class _Cover(NamedTuple):
    """The packed tiles that hold a span of one unpacked dimension."""

    tiles: Span
    size: Mixed  # of what is unpacked from them
    start: Mixed | None = None  # of the span within that, unless it is just the span


class UnPackLoops(LoopNest[linalg.UnPack]):
    def restrict(self, rewriter: Rewriter, tile: Spans) -> Part:
        op, tiles = self.op, self.op.tile_of
        covers = [
            _cover(rewriter, span, tiles[dim]) if dim in tiles else _Cover(span, span.size)
            for dim, span in enumerate(tile)
        ]
        box = [*(covers[dim].tiles for dim in op.outer_order), *whole(op.tiles)]
        source = take(rewriter, op.source, box)
        if all(cover.start is None for cover in covers):
            dest = take(rewriter, op.dest, tile)
            copy = rewriter.insert(_between(op, source.result, dest.result))
            return Part(copy, copy.results, [source, dest])
        wider = tensor.Empty.create([cover.size for cover in covers], op.unpacked_type.element)
        copy = rewriter.insert(_between(op, source.result, rewriter.emit(wider)))
        wanted = [Span(c.start or 0, span.size) for c, span in zip(covers, tile, strict=True)]
        return Part(copy, take(rewriter, copy.result, wanted).results, [source])


def _cover(builder: Builder, span: Span, tile: Mixed) -> _Cover:
    longest, width = upper_bound(span.size), constant_int(tile)
    if longest and width and longest % width == known_divisor(span.offset) % width == 0:
        first = affine.composed_apply(builder, _A // _B, [span.offset, tile])
        if longest == width:
            return _Cover(Span(first, 1), span.size)
        count = affine.composed_apply(builder, _A.ceildiv(_B), [span.size, tile])
        return _Cover(Span(first, count), span.size)
    first, start = _divmod(builder, span.offset, tile)
    end = affine.composed_apply(builder, _A + _B, [span.offset, span.size])
    last, _ = _divmod(builder, affine.composed_apply(builder, _A - 1, [end]), tile)
    distance = affine.composed_apply(builder, _A - _B, [last, first])
    count = affine.composed_apply(builder, _A + 1, [distance])
    size = builder.emit_folded(arith.MulI.create(builder.as_value(count), builder.as_value(tile)))
    return _Cover(Span(first, count), size, start)


def _divmod(builder: Builder, index: Mixed, by: Mixed) -> tuple[Value, Value]:
    operands = [builder.as_value(index), builder.as_value(by)]
    quotient = affine.composed_apply_op(builder, _A // _B, operands)
    return quotient.result, affine.composed_apply_op(builder, _A % _B, operands).result


def _between(op: linalg.Relayout, source: Value, dest: Value) -> linalg.Relayout:
    return op.with_fields(source=source, dest=dest, result=dest.type)

"""Restricting a pad: a slice of a padded tensor is a padded slice, or else padding alone."""

from typing import NamedTuple

from pyopt.dialects import affine, arith, scf, shaped, tensor
from pyopt.ir import Block, Mixed, Region, Type, Value
from pyopt.ir.affine import Dim
from pyopt.ir.types import index
from pyopt.ir.values import constant_int
from pyopt.rewrite import Builder, Decline, Rewriter
from pyopt.transforms.linalg.tiling.base import Cuts, LoopNest, Part
from pyopt.transforms.linalg.tiling.box import Span, Spans, take, whole
from pyopt.transforms.tensor.reshaping import require_consistent


class _Window(NamedTuple):
    """One dimension of a tile: a span of the source, with padding on both sides."""

    low: Mixed
    inner: Span
    high: Mixed


class PadLoops(LoopNest[tensor.Pad]):
    def check(self, cuts: Cuts) -> None:
        super().check(cuts)
        if self.op.uniform_padding is None:
            raise Decline("the padding value depends on the position")
        require_consistent(self.op)

    def allows_empty_tiles(self, loop: int) -> bool:
        return True

    def destinations(self, builder: Builder) -> list[Value]:
        builder, type = builder.before(self.op), self.op.result.ranked_type
        [sizes] = self.op.result_sizes(builder)
        return [builder.emit(tensor.Empty(shaped.dynamic_sizes(sizes), [type]))]

    def domain(self, builder: Builder) -> list[Span]:
        [sizes] = self.op.result_sizes(builder)
        return whole(sizes)

    def restrict(self, rewriter: Rewriter, tile: Spans) -> Part:
        windows, misses = self._windows(rewriter, tile)
        sizes = [span.size for span in tile]
        type = self.op.result.ranked_type.with_shape(shaped.static_sizes(sizes))
        if misses is False:
            return self._padded_slice(rewriter, windows, type)
        padding = tensor.Generate(shaped.dynamic_sizes(sizes), [type], None, [self._padding_body()])
        if misses is True:
            return Part(rewriter.insert(padding), padding.results, [])
        # A slice of no elements may lie out of bounds, so it must not be taken.
        choice = rewriter.insert(scf.If.create(misses, [type]))
        choice.then_yield.set_operands([rewriter.before(choice.then_yield).emit(padding)])
        part = self._padded_slice(rewriter.before(choice.else_yield), windows, type)
        choice.else_yield.set_operands(part.values)
        return part._replace(values=choice.results)

    def _windows(self, builder: Builder, tile: Spans) -> tuple[list[_Window], Value | bool]:
        """Also gives whether the tile misses the source altogether."""

        def less(a: Mixed, b: Mixed) -> Mixed:
            return affine.composed_apply(builder, Dim(0) - Dim(1), [a, b])

        def least(a: Mixed, b: Mixed) -> Mixed:
            return affine.composed_min(builder, [Dim(0), Dim(1)], [a, b])

        def greatest(a: Mixed, b: Mixed) -> Mixed:
            return affine.composed_max(builder, [Dim(0), Dim(1)], [a, b])

        windows: list[_Window] = []
        misses: Value | bool = False
        for dim, (low, span, high) in enumerate(zip(self.op.low, tile, self.op.high, strict=True)):
            has_low, has_high = constant_int(low) != 0, constant_int(high) != 0
            if not has_low and not has_high:
                windows.append(_Window(low, span, high))
                continue
            extent = shaped.size_of(builder, self.op.source, dim)
            before = greatest(0, less(low, span.offset)) if has_low else 0
            start = least(greatest(less(span.offset, low), 0) if has_low else span.offset, extent)
            length = least(less(extent, start), less(span.size, before))
            length = greatest(length, 0) if has_low else length
            misses = _or_is_zero(builder, misses, length)
            after = less(less(span.size, length), before) if has_high else 0
            windows.append(_Window(before, Span(start, length), after))
        return windows, misses

    def _padded_slice(self, builder: Builder, windows: list[_Window], type: Type) -> Part:
        op = self.op
        inner = take(builder, op.source, [window.inner for window in windows])
        low, high = [window.low for window in windows], [window.high for window in windows]
        pad = tensor.Pad.create(inner.result, low, high, op.region.clone(), nofold=op.nofold)
        pad.attributes.update(op.attributes)
        return Part(pad, [shaped.cast_to(builder, builder.emit(pad), type)], [inner])

    def _padding_body(self) -> Region:
        if self.op.yielded.block is self.op.body:
            return self.op.region.clone()
        body = Block([index] * len(self.extents))
        body.insert(tensor.Yield([self.op.yielded], location=self.op.location))
        return Region(body)


def _or_is_zero(builder: Builder, condition: Value | bool, length: Mixed) -> Value | bool:
    if condition is True or constant_int(length) == 0:
        return True
    is_zero = builder.emit(arith.CmpI.create("eq", builder.as_value(length), builder.constant(0)))
    return is_zero if condition is False else builder.emit(arith.OrI.create(is_zero, condition))

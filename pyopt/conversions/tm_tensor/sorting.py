"""Sorting, as a bottom-up merge sort of each row's positions."""

from collections.abc import Callable, Sequence

from pyopt.builders import New, Shaped, generic, loops
from pyopt.conversions.tm_tensor.elements import (
    Position,
    apply_body,
    either,
    for_each,
    moved,
    read,
    write,
)
from pyopt.dialects import math, shaped, tensor, tm_tensor
from pyopt.dialects.scalar import Scalar
from pyopt.ir import Mixed, Value
from pyopt.ir.types import i32, i64, index
from pyopt.rewrite import Builder, Replacement, Rewriter, pattern

Overtakes = Callable[[Builder, Position, Position], Scalar]
"""Whether the element at the first position must come before that at the second."""


@pattern
def lower_sort(op: tm_tensor.Sort, rewriter: Rewriter) -> Replacement:
    """sort %a, %b -> a[order], b[order]"""

    def overtakes(b: Builder, later: Position, earlier: Position) -> Scalar:
        ahead, behind = _both_ways(b, op, op.dests, later, earlier)
        return ahead & ~behind

    order = _sorted_order(rewriter, op.dests[0], op.dimension, overtakes)
    return [_gathered(rewriter, each, order, op.dimension, each) for each in op.dests]


@pattern
def lower_topk(op: tm_tensor.TopK, rewriter: Rewriter) -> Replacement:
    """topk %x, %i into %y, %j -> the start of (sort (concat %y, %x), (concat %j, %i))"""
    dim, sources = op.dimension, op.inputs
    if len(sources) == 1:
        at = loops(op.rank)
        element = Shaped(rewriter, sources[0])[*at]
        sources.append(generic([element, at[dim]], New(i32)[*at], lambda _, i: i.cast(i32)).value)
    values, indices = (
        rewriter.emit(tensor.Concat.create(dim, pair))
        for pair in zip(op.dests, sources, strict=True)
    )

    def overtakes(b: Builder, later: Position, earlier: Position) -> Scalar:
        ahead, behind = _both_ways(b, op, [values], later, earlier)
        is_lower = Scalar(b, read(b, indices, later)) < read(b, indices, earlier)
        return (ahead == behind).select(is_lower, ahead)

    order = _sorted_order(rewriter, values, dim, overtakes)
    pairs = zip((values, indices), op.dests, strict=True)
    return [_gathered(rewriter, source, order, dim, dest) for source, dest in pairs]


def _both_ways(
    b: Builder, op: tm_tensor.WithBody, keys: Sequence[Value], first: Position, second: Position
) -> list[Scalar]:
    """The body may be `<` or `<=`. With either, a tie is where its two answers agree."""
    pairs = [(read(b, key, first), read(b, key, second)) for key in keys]
    ways = [[element for pair in pairs for element in pair[::step]] for step in (1, -1)]
    return [Scalar(b, apply_body(b, op, arguments)) for arguments in ways]


def _sorted_order(builder: Builder, model: Value, dim: int, overtakes: Overtakes) -> Value:
    """For each place in a row, the position that its element comes from."""
    sizes = shaped.sizes_of(builder, model)
    length = Scalar(builder, builder.as_value(sizes[dim]))
    levels = 64 - (length.max(1) - 1).cast(i64).apply(math.CountLeadingZeros)
    at = loops(len(sizes))
    start = generic([at[dim]], Shaped(builder, _positions(builder, sizes))[*at], lambda i, _: i)

    def merge_level(b: Builder, level: Position, order: Value) -> Sequence[Value]:
        width = 1 << Scalar(b, level[0])
        row_sizes = [*sizes[:dim], *sizes[dim + 1 :], sizes[dim]]

        def take_next(b: Builder, counters: Position, merged: Value, left: Value) -> list[Value]:
            """`left` is the next position in the left run. That in the right follows from it."""
            place, k = [*counters[:dim], counters[-1], *counters[dim:-1]], Scalar(b, counters[-1])
            first = k & -(width.at(b) * 2)
            middle, end = (first + width).min(length), (first + width + width).min(length)
            i = (k == first).select(first, left)
            j = middle + k - i

            def source(b: Builder, n: Scalar) -> Scalar:
                return Scalar(b, read(b, order, moved(place, dim, n)))

            def compare(b: Builder) -> Value:
                return overtakes(b, *(moved(place, dim, source(b, n)) for n in (j, i))).value

            is_left_spent = i == middle
            is_one_spent = is_left_spent | (j == end)
            takes_right = Scalar(b, either(is_one_spent, is_left_spent.value, compare))
            taken = source(b, takes_right.select(j, i)).value
            return [write(b, taken, merged, place), takes_right.select(i, i + 1).value]

        return for_each(b, row_sizes, [_positions(b, sizes), b.constant(0)], take_next)[:1]

    return for_each(builder, [levels.cast(index).value], [start.value], merge_level)[0]


def _positions(builder: Builder, sizes: Sequence[Mixed]) -> Value:
    return builder.emit(tensor.Empty.create(sizes, index))


def _gathered(builder: Builder, source: Value, order: Value, dim: int, dest: Value) -> Value:
    def element(*scalars: Scalar) -> Scalar:
        b, at = scalars[0].builder, [each.value for each in scalars[:-1]]
        return Scalar(b, read(b, source, moved(at, dim, Scalar(b, read(b, order, at)))))

    at = loops(dest.ranked_type.rank)
    sizes = shaped.sizes_for(builder, shaped.sizes_of(builder, dest), dest.ranked_type.shape)
    empty = tensor.Empty(shaped.dynamic_sizes(sizes), [dest.type])
    return generic(at, Shaped(builder, builder.emit(empty))[*at], element).value

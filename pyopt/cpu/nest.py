"""Building blocks of a blocked product: loops that carry one value, and indices into a factor."""

from collections.abc import Callable, Mapping, Sequence

from pyopt.cpu.contraction import Factor, Loops
from pyopt.dialects import affine, scf
from pyopt.ir import AffineExpr, Mixed, Value
from pyopt.ir.affine import Dim
from pyopt.rewrite import Builder

Position = Mapping[int, Mixed]
"""A value for each of some of the op's loops."""

Body = Callable[[Builder, Sequence[Mixed], Value], Value]
"""From the counters and the carried value to its next value."""


def nest(builder: Builder, ranges: Sequence[tuple[Mixed, int]], init: Value, body: Body) -> Value:
    """Loops from 0 to each end by each step. One that would run once is left out."""

    def enter(builder: Builder, counters: list[Mixed], carried: Value) -> Value:
        if len(counters) == len(ranges):
            return body(builder, counters, carried)
        end, step = ranges[len(counters)]
        if isinstance(end, int) and 0 < end <= step:
            return enter(builder, [*counters, 0], carried)
        zero, limit, stride = map(builder.as_value, (0, end, step))
        loop = builder.insert(scf.For.create(zero, limit, stride, [carried]))
        inside = builder.before(loop.terminator)
        following = enter(inside, [*counters, loop.induction_variable], loop.iter_args[0])
        loop.terminator.set_operand(0, following)
        return loop.result

    return enter(builder, [], init)


def computed(builder: Builder, formula: AffineExpr, *operands: Mixed) -> Mixed:
    return affine.composed_apply(builder, formula, operands)


def left_of(builder: Builder, step: int, start: Mixed, total: Mixed) -> Mixed:
    """The size of the block at `start`: the last one may be short."""
    if isinstance(total, int) and (total % step == 0 or total < step):
        return min(step, total)
    return affine.composed_min(builder, [Dim(0), Dim(2) - Dim(1)], [step, start, total])


def unravel(builder: Builder, place: Mixed, loops: Loops, sizes: Sequence[Mixed]) -> Position:
    """Where a row or a column lies along each of the loops that it merges."""
    moving = [loop for loop in loops if sizes[loop] != 1]
    digits: Sequence[Mixed] = [place] * len(moving)
    if len(moving) > 1:
        basis = [sizes[loop] for loop in moving]
        digits = builder.insert(
            affine.DelinearizeIndex.create(builder.as_value(place), basis)
        ).results
    return dict.fromkeys(loops, 0) | dict(zip(moving, digits, strict=True))


def element(builder: Builder, factor: Factor, position: Position) -> Value:
    counters = [position.get(loop, 0) for loop in range(factor.map.num_dims)]
    indices = affine.composed_results(builder, factor.map, counters)
    return factor.read(builder, list(map(builder.as_value, indices)))

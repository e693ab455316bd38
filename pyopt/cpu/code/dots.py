"""A reduction whose terms are neighbours in memory. Each lane combines its share of them."""

from collections.abc import Mapping, Sequence

from pyopt.cpu.code.lanes import Lanes, Point, Resolver, in_vectors
from pyopt.cpu.code.nests import Nest
from pyopt.cpu.code.plan import Dots
from pyopt.cpu.code.scope import Scope
from pyopt.dialects import arith, vector
from pyopt.dialects.arith.options import FAST_MATH
from pyopt.dialects.vector.kinds import combining_kind
from pyopt.ir import Mixed, Value
from pyopt.ir.types import FloatType


def emit_dots(scope: Scope, nest: Nest, plan: Dots, resolve: Resolver, is_spread: bool) -> None:
    reduction, element, last = nest.reduction, nest.sum_type, len(nest.sizes) - 1
    assert reduction and reduction.neutral is not None
    kind = combining_kind(reduction.combiner)
    assert kind
    if isinstance(reduction.combiner, arith.AddF):
        neutral = scope.constant(-0.0, element)  # 0.0 would turn a sum of -0.0 into 0.0
    else:
        neutral = scope.pure(arith.Constant, [], [element], {"value": reduction.neutral}).result
    lanes = Lanes(last, plan.width)

    def reduce(
        scope: Scope, counters: Mapping[int, Mixed], sums: Sequence[Value]
    ) -> Sequence[Value]:
        def step(scope: Scope, at: Mixed, lanes: Lanes, sums: Sequence[Value]) -> list[Value]:
            new = Point(scope, nest, resolve, {**counters, last: at}, lanes).step(sums[0])
            return [
                scope.builder.emit(arith.Select.create(lanes.mask, new, sums[0]))
                if lanes.mask
                else new
            ]

        loop = len(counters)
        size = nest.sizes[loop]
        if loop == last:
            return in_vectors(scope, lanes, size, (0, size), step, sums)
        return scope.loop(0, size, 1, lambda s, k, xs: reduce(s, {**counters, loop: k}, xs), sums)

    def one_result(scope: Scope, position: list[Mixed]) -> None:
        counters = dict(enumerate(position))
        [sums] = reduce(
            scope, counters, [Point(scope, nest, resolve, counters, lanes).vector(neutral)]
        )
        point = Point(scope, nest, resolve, counters, None)
        flags = FAST_MATH("reassoc") if isinstance(element, FloatType) else None
        point.finish(
            scope.builder.emit(vector.Reduction.create(kind, sums, point.start(), fastmath=flags))
        )

    scope.grid(nest.sizes[: nest.rank], one_result, is_spread)

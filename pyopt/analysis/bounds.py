"""What can be told of an offset or a size from the ops that compute it."""

import math
from collections.abc import Mapping

from pyopt.ir import AffineExpr, BlockArgument, Mixed, Value
from pyopt.ir.affine import Dim, Symbol
from pyopt.ir.affine.flatten import ONE, Flattener, NotFlatError
from pyopt.ir.interfaces import Counter, LoopLike
from pyopt.ir.interfaces.bounds import Extremum, result_formula
from pyopt.ir.values import constant_int

_DEPTH = 4  # how many ops back to look


def counter_of(index: Value) -> Counter | None:
    """Its bounds and step, if the index counts the iterations of a loop."""
    loop = index.block.parent if isinstance(index, BlockArgument) else None
    counters = loop.counters() if isinstance(loop, LoopLike) else ()
    return next((counter for counter in counters if counter.variable is index), None)


def extremum_of(index: Value) -> Extremum | None:
    answer = index.owner and result_formula.of(type(index.owner))
    return answer(index.owner) if answer else None


def known_divisor(index: Mixed, depth: int = _DEPTH) -> int:
    """A number that divides every value of the index; 0 if that is always 0."""
    if isinstance(index, int) or constant_int(index) is not None:
        return abs(constant_int(index) or 0)
    if depth and (counter := counter_of(index)) and counter.lower is not None:
        return math.gcd(*(known_divisor(each, depth - 1) for each in (counter.lower, counter.step)))
    if depth and (formula := extremum_of(index)) and len(formula.map.results) == 1:
        operands, num_dims = enumerate(formula.operands), formula.map.num_dims
        multiples = [Symbol(i) * known_divisor(value, depth - 1) for i, value in operands]
        return formula.map.results[0].substitute(multiples[:num_dims], multiples[num_dims:]).divisor
    return 1


def upper_bound(index: Mixed) -> int | None:
    """A number that the index never exceeds: the one that takes the fewest ops to find."""
    bounds = (_bound(index, depth) for depth in range(_DEPTH))
    return next((bound for bound in bounds if bound is not None), None)


def _bound(index: Mixed, depth: int) -> int | None:
    """Looks through this many ops, and at the constants in the next one."""
    if isinstance(index, int) or constant_int(index) is not None:
        return constant_int(index)
    if depth < 0 or not (formula := extremum_of(index)):
        return None
    kind, map, values = formula
    operands: dict[AffineExpr, int | None] = {
        Dim(i) if i < map.num_dims else Symbol(i - map.num_dims): _bound(value, depth - 1)
        for i, value in enumerate(values)
    }
    bounds = [_sum_bound(result, operands) for result in map.results]
    known = [bound for bound in bounds if bound is not None]
    if kind == "min":
        return min(known, default=None)
    return max(known) if known == bounds else None


def _sum_bound(expr: AffineExpr, bounds: Mapping[AffineExpr, int | None]) -> int | None:
    try:
        flat = Flattener().flatten(expr)
    except NotFlatError:
        return None
    total = flat.pop(ONE, 0)
    for term, factor in flat.items():
        if factor < 0 or (bound := bounds.get(term)) is None:
            return None
        total += factor * bound
    return total

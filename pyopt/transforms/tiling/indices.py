"""What can be told of an offset or a size from the ops that compute it."""

import math
from collections.abc import Iterable, Mapping

from pyopt.dialects import affine, scf
from pyopt.dialects.affine.application import Application
from pyopt.ir import AffineExpr, BlockArgument, Mixed, Value
from pyopt.ir.affine import Dim, Symbol
from pyopt.ir.affine.flatten import ONE, Flattener, NotFlatError
from pyopt.ir.values import constant_int

_DEPTH = 4  # how many ops back to look


def known_divisor(index: Mixed, depth: int = _DEPTH) -> int:
    """A number that divides every value of the index; 0 if that is always 0."""
    if isinstance(index, int) or constant_int(index) is not None:
        return abs(constant_int(index) or 0)
    if depth and (progression := _progression(index)):
        return math.gcd(*(known_divisor(each, depth - 1) for each in progression))
    if depth and (op := index.defined_by(affine.Apply)):
        multiples = [Symbol(i) * known_divisor(v, depth - 1) for i, v in enumerate(op.operands)]
        num_dims = op.map.num_dims
        return op.map.results[0].substitute(multiples[:num_dims], multiples[num_dims:]).divisor
    return 1


def upper_bound(index: Mixed) -> int | None:
    """A number that the index never exceeds: the one that takes the fewest ops to find."""
    bounds = (_bound(index, depth) for depth in range(_DEPTH))
    return next((bound for bound in bounds if bound is not None), None)


def formula_of(index: Mixed) -> Application:
    """The index with every `affine.apply` merged in. Equal formulas have equal values."""
    if isinstance(index, int):
        return Application((ONE * index,))
    return Application((Dim(0),), (index,)).composed()


def inputs_of(indices: Iterable[Mixed]) -> set[Value]:
    """The block arguments from which the indices are computed."""
    pending = [index for index in indices if isinstance(index, Value)]
    seen = set(pending)
    while pending:
        if op := pending.pop().owner:
            pending += (operand for operand in op.operands if operand not in seen)
            seen.update(op.operands)
    return {value for value in seen if value.owner is None}


def _progression(index: Value) -> tuple[Mixed, Mixed] | None:
    """The start and the step, if the index counts the iterations of a loop."""
    loop = index.block.parent if isinstance(index, BlockArgument) else None
    if isinstance(loop, scf.For) and index is loop.induction_variable:
        return loop.lower_bound, loop.step
    if isinstance(loop, scf.Forall) and index.index < loop.rank:
        return loop.lower_bounds[index.index], loop.steps[index.index]
    return None


def _bound(index: Mixed, depth: int) -> int | None:
    """Looks through this many ops, and at the constants in the next one."""
    if isinstance(index, int) or constant_int(index) is not None:
        return constant_int(index)
    if depth < 0 or not (op := index.defined_by(affine.MapOp)):
        return None
    operands = {term: _bound(value, depth - 1) for term, value in Application.of(op).variables}
    bounds = [_sum_bound(result, operands) for result in op.map.results]
    known = [bound for bound in bounds if bound is not None]
    if isinstance(op, affine.Min):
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

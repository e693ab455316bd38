"""Whether the iterations of an `scf.forall` between them reach every element of a tensor."""

from pyopt.analysis.ranges.ops import extremum_of
from pyopt.analysis.ranges.relations import Facts
from pyopt.dialects import scf, tensor
from pyopt.ir import AffineExpr, Mixed, Value
from pyopt.ir.affine import Constant
from pyopt.ir.affine.simplify import simplify
from pyopt.ir.interfaces import Counter
from pyopt.ir.values import constant_int


def reaches_every_element(slice: tensor.ExtractSlice, loop: scf.Forall) -> bool:
    """False wherever that cannot be shown: each dimension is whole, or has a counter of its own."""
    facts, unused = Facts(free=loop.induction_variables), list(loop.counters())
    if any(constant_int(stride) != 1 for stride in slice.strides):
        return False
    for dim, (start, size) in enumerate(zip(slice.offsets, slice.sizes, strict=True)):
        offset, extent = facts.expr(start), facts.size(slice.source, dim)
        if offset is Constant(0) and facts.expr(size) is extent:
            continue
        sweeping = (each for each in unused if _sweeps(facts, each, offset, size, extent))
        if (counter := next(sweeping, None)) is None:
            return False
        unused.remove(counter)
    spans = (facts.expr(each.upper or 0) - facts.expr(each.lower or 0) for each in unused)
    return all(facts.imply(span - 1) for span in spans)


def _sweeps(
    facts: Facts, counter: Counter, offset: AffineExpr, size: Mixed, extent: AffineExpr
) -> bool:
    """Whether the tiles start at 0, each reaches the next or the end, and there are enough."""
    variable, lower, trips, step = (facts.expr(each or 0) for each in counter)
    scale = simplify(offset.map_leaves(lambda leaf: Constant(1) if leaf is variable else leaf))
    if lower is not Constant(0) or simplify(variable * scale) is not offset:
        return False
    is_enough = (
        facts.imply(simplify(trips * scale - extent))
        or trips is simplify(extent.ceildiv(scale))
        or scale is simplify(extent.ceildiv(trips))
    )
    limits = {simplify(scale * step), simplify(extent - offset)}
    return is_enough and _is_at_least(facts, size, limits)


def _is_at_least(facts: Facts, size: Mixed, limits: set[AffineExpr]) -> bool:
    """Whether the size is never below all of the limits."""
    formula = extremum_of(size) if isinstance(size, Value) else None
    if formula is None or len(formula.map.results) == 1:
        return facts.expr(size) in limits
    operands = {facts.expr(operand): operand for operand in formula.operands}
    results = facts.results(formula.map, formula.operands)
    if formula.kind == "min":
        return limits.issuperset(map(simplify, results))
    return any(_is_at_least(facts, operands[each], limits) for each in results if each in operands)

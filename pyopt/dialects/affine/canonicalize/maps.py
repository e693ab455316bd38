"""Simplifications of `affine.apply`, `affine.min` and `affine.max`."""

from collections.abc import Mapping

from pyopt.dialects.affine.counters import simplest
from pyopt.dialects.affine.maps import Apply, Extremum, MapOp, Min
from pyopt.dialects.affine.scope import is_only_a_dim
from pyopt.dialects.affine.value_map import AffineValueMap
from pyopt.dialects.ub import POISON
from pyopt.ir import AffineExpr
from pyopt.ir.affine import Binary, Constant
from pyopt.ir.affine.expr import as_expr, constant_of
from pyopt.ir.affine.flatten import ONE, Flattener, NotFlatError
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.types import index
from pyopt.ir.values import constant_int
from pyopt.rewrite import Decline, Folded, PatternSet, Replacement, Revised, Rewriter, fold

patterns = PatternSet()


@fold
def apply_identity(op: Apply) -> Folded:
    """apply (d0) -> (d0) (%i) -> %i"""
    return dict(AffineValueMap.of(op).variables).get(op.map.results[0])


@fold
def apply_to_constants(op: Apply) -> Folded:
    try:
        value = _evaluate(op.map.results[0], _known_variables(AffineValueMap.of(op)))
    except ZeroDivisionError:
        return POISON
    return None if value is None else IntegerAttr.of(value)


@fold
def extremum_of_constants(op: Extremum) -> Folded:
    """min (d0 + 1, d1) (%c2, %i) -> min (3, d1) (%c2, %i), or a constant once all are known."""
    values = constant_results(AffineValueMap.of(op))
    if None not in values:
        choose = min if isinstance(op, Min) else max
        return IntegerAttr.of(choose(value for value in values if value is not None))
    pairs = zip(op.map.results, values, strict=True)
    folded = op.map.with_results(as_expr(each if value is None else value) for each, value in pairs)
    if folded is op.map:
        return None
    return Revised(map=folded)


def constant_results(applied: AffineValueMap) -> list[int | None]:
    """The value of each result that has one, given the constant operands."""
    known = _known_variables(applied)
    try:
        return [_evaluate(result, known) for result in applied.results]
    except ZeroDivisionError:
        return [None] * len(applied.results)


def _known_variables(applied: AffineValueMap) -> dict[AffineExpr, int | None]:
    return {variable: constant_int(value) for variable, value in applied.variables}


def _evaluate(expr: AffineExpr, known: Mapping[AffineExpr, int | None]) -> int | None:
    """The value in 64 bits, if it is known. Raises ZeroDivisionError where it is undefined."""
    if not isinstance(expr, Binary):
        return known.get(expr, constant_of(expr))
    parts = expr.terms() if expr.operator == "+" else [expr.lhs, expr.rhs]
    values = [value for part in parts if (value := _evaluate(part, known)) is not None]
    if len(values) < len(parts):
        return None
    if expr.operator == "+":
        return index.wrap(sum(values))
    if expr.operator == "mod" and values[1] < 1:
        raise ZeroDivisionError
    return index.wrap(Binary(expr.operator, *map(Constant, values)).evaluate(()))


@patterns.add
def extremum_of_one(op: Extremum, rewriter: Rewriter) -> Replacement:
    """min (e) -> apply (e)"""
    if len(op.map.results) > 1:
        raise Decline("the map has several results")
    return Apply.create(op.map, op.arguments)


@patterns.add
def drop_repeated_results(op: Extremum, rewriter: Rewriter) -> Replacement:
    """min (a, b, a) -> min (a, b)"""
    distinct = op.map.with_results(dict.fromkeys(op.map.results))
    if distinct is op.map:
        raise Decline("no result is repeated")
    return op.create(distinct, op.arguments)


@patterns.add
def merge_extrema(op: Extremum, rewriter: Rewriter) -> Replacement:
    """min (a, min (b, c)) -> min (a, b, c)"""
    outer = AffineValueMap.of(op)
    inner = {
        variable: producer
        for variable, value in outer.variables
        if (producer := value.defined_by(type(op))) and variable in outer.results
    }
    if not inner:
        raise Decline(f"no result is that of another {op.name}")
    merged = outer.with_results(result for result in outer.results if result not in inner)
    for result in outer.results:
        if result in inner:
            merged = merged.joined(AffineValueMap.of(inner[result]))
    return op.create(merged.map, merged.operands)


@patterns.add
def compose_maps(op: MapOp, rewriter: Rewriter) -> Replacement:
    """apply (d0 * 2) (apply (d0 + 1) (%i)) -> apply (d0 * 2 + 2) (%i)"""
    written = AffineValueMap.of(op)
    if (applied := simplest(written)) == written:
        raise Decline("the map is as simple as it gets")
    if any(map(is_only_a_dim, applied.symbols)):
        raise Decline("a loop's counter would become a factor or a divisor")
    return op.create(applied.map, applied.operands)


@patterns.add
def sort_results(op: Extremum, rewriter: Rewriter) -> Replacement:
    """min (s0 + s1, s1 + 16, 32) -> min (32, s1 + 16, s0 + s1), so that equal ops look alike."""
    flattener = Flattener()
    try:
        sums = [flattener.flatten(result) for result in op.map.results]
    except NotFlatError:
        raise Decline("a result is undefined") from None
    if flattener.locals or not all(result.is_pure_affine for result in op.map.results):
        raise Decline("a result is not linear")
    columns = [*dict(AffineValueMap.of(op).variables), ONE]
    ordered = sorted(sums, key=lambda flat: [flat.get(column, 0) for column in columns])
    if ordered == sums:
        raise Decline("the results are in order")
    return op.create(op.map.with_results(map(flattener.rebuild, ordered)), op.arguments)

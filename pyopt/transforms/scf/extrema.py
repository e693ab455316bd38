"""Decides `affine.min` and `affine.max` from what is known of their operands."""

from collections.abc import Sequence

from pyopt.analysis.ranges import Facts, counter_of
from pyopt.dialects import affine, scf
from pyopt.dialects.affine.canonicalize import maps
from pyopt.dialects.affine.value_map import AffineValueMap
from pyopt.ir import Mixed, Value
from pyopt.ir.affine import Dim, Symbol
from pyopt.ir.affine.simplify import simplify
from pyopt.ir.values import constant_int
from pyopt.rewrite import (
    Decline,
    GreedyConfig,
    Listener,
    PatternSet,
    Replacement,
    Rewriter,
    apply_to_ops,
    pattern,
)
from pyopt.rewrite.apply import apply_first


@pattern
def decide_extremum_in_loop(op: affine.Extremum, rewriter: Rewriter) -> Replacement:
    """for %i = 0 to 8 step 4 { min (4, 8 - %i) } -> 4"""
    facts, variables, bounds = Facts(), list[Value](), list[Mixed | None]()
    for counter in filter(None, map(counter_of, dict.fromkeys(op.operands))):
        loop = counter.variable.block.parent
        if isinstance(loop, scf.For) and loop.is_unsigned:
            continue
        if isinstance(loop, scf.For | scf.Forall | scf.Parallel) and constant_int(counter.step):
            facts.assume_in_range(counter)
            variables.append(counter.variable)
            bounds += counter.lower, counter.upper
    if facts.rule_out():
        raise Decline("the op never runs")
    if (decided := decided_extremum(op, facts, variables, bounds)) is None:
        raise Decline("the bounds of the loops do not show which result wins")
    return decided


def simplify_extrema(ops: Sequence[affine.Extremum], listener: Listener) -> bool:
    """Says whether any has changed."""
    before = [(op.map, list(op.operands)) for op in ops]
    for op in ops:
        apply_first([drop_losing_results], op, listener)
    canonical = PatternSet(each.narrowed(affine.Extremum) for each in maps.patterns)
    apply_to_ops(ops, canonical, GreedyConfig(listener=listener))
    return any(
        not op.block or (op.map, op.operands) != old for op, old in zip(ops, before, strict=True)
    )


@pattern
def drop_losing_results(op: affine.Extremum, rewriter: Rewriter) -> None:
    """%n = min (4, %m); min (%n, 8, %k) -> min (%n, %k)"""
    facts, sign = Facts(), 1 if isinstance(op, affine.Min) else -1
    for operand in op.operands:
        facts.expr(operand)
    kept = dict(zip(op.map.results, facts.results(op.map, op.operands), strict=True))
    for written, result in reversed(list(kept.items())):
        if any(
            facts.imply((result - kept[other]) * sign) for other in kept if other is not written
        ):
            del kept[written]
    if len(kept) == len(op.map.results):
        raise Decline("any of its results may win")
    # As in mlir-opt, every operand that may be a symbol becomes one.
    symbols = list(map(Symbol, range(len(op.operands))))
    dims, others = symbols[: op.map.num_dims], symbols[op.map.num_dims :]
    results = tuple(each.substitute(dims, others) for each in kept)
    applied = AffineValueMap(results, (), tuple(op.operands)).with_counters_as_dims()
    op.set_operands(applied.operands)
    rewriter.update(op, map=applied.map)


def decided_extremum(
    op: affine.Extremum, facts: Facts, dims: Sequence[Value], symbols: Sequence[Mixed | None] = ()
) -> affine.Apply | None:
    """An op for the result that always wins, if any does. Its terms are in the order given."""
    sign = 1 if isinstance(op, affine.Min) else -1
    results = facts.results(op.map, op.operands)
    for written, result in zip(op.map.results, results, strict=True):
        if all(facts.imply((other - result) * sign) for other in results if other is not result):
            return _applied(AffineValueMap.of(op).with_results([written]), dims, symbols)
    return None


def _applied(
    formula: AffineValueMap, dims: Sequence[Value], symbols: Sequence[Mixed | None]
) -> affine.Apply:
    dims = list(dict.fromkeys(dims))
    others = [each for each in (*symbols, *formula.operands) if isinstance(each, Value)]
    others = [each for each in dict.fromkeys(others) if each not in dims]
    names = [
        Dim(dims.index(each)) if each in dims else Symbol(others.index(each))
        for each in formula.operands
    ]
    split = len(formula.dims)
    result = simplify(formula.results[0].substitute(names[:split], names[split:]))
    tidy = AffineValueMap((result,), tuple(dims), tuple(others)).canonical()
    return affine.Apply.create(tidy.map, tidy.operands)

"""`scf.if`, `scf.index_switch` and `scf.execute_region`."""

from itertools import compress

from pyopt.dialects import arith, func
from pyopt.dialects.scf import ExecuteRegion, If, IndexSwitch, Yield
from pyopt.dialects.scf.regions import (
    is_empty,
    is_inside,
    replace_uses_inside,
    splice_blocks,
    uses_inside,
)
from pyopt.ir import Block, Region, Value
from pyopt.ir.attributes import FALSE, TRUE
from pyopt.ir.values import constant_int
from pyopt.rewrite import Decline, Folded, PatternSet, Replacement, Revised, Rewriter, fold
from pyopt.rewrite.carrying import with_results

patterns = PatternSet()

_LONG_RUN = 64  # ifs in a row. Searching their merged branches after each step would be quadratic.


def _negated(condition: Value) -> Value | None:
    """%c, if the condition is `xori %c, true`."""
    flip = condition.defined_by(arith.XOrI)
    return flip.lhs if flip and flip.rhs.constant is TRUE else None


def _outcomes(op: If) -> list[tuple[Value, Value]]:
    """For each result, what the two branches yield."""
    return list(zip(op.then_yield.values, op.else_yield.values, strict=True)) if op.results else []


def _select(rewriter: Rewriter, condition: Value, if_true: Value, if_false: Value) -> Value:
    if if_true is if_false:
        return if_true
    return rewriter.emit(arith.Select.create(condition, if_true, if_false))


@fold
def swap_negated_branches(op: If) -> Folded:
    """if (not %c) {A} else {B} -> if %c {B} else {A}"""
    if not op.else_block or not (condition := _negated(op.condition)):
        return None
    return Revised(condition=condition, regions=op.regions[::-1])


@patterns.add
def combine_neighbouring_ifs(op: If, rewriter: Rewriter) -> Replacement:
    """if %c {A} else {B}; if %c {C} else {D} -> if %c {A; C} else {B; D}"""
    if not isinstance(first := op.previous, If):
        raise Decline("no scf.if comes just before it")
    if op.condition is first.condition:
        sequels = op.regions
    elif _negated(op.condition) is first.condition or _negated(first.condition) is op.condition:
        sequels = op.regions[::-1]
    else:
        raise Decline("the scf.if before it has another condition")

    for result, outcome in zip(first.results, _outcomes(first), strict=True):
        for sequel, value in zip(sequels, outcome, strict=True):
            replace_uses_inside(rewriter, sequel, result, value)
    combined = with_results(rewriter, first, first.result_types + op.result_types)
    for region, sequel in zip(combined.regions, sequels, strict=True):
        if sequel.blocks:
            _append(rewriter, region, sequel.entry)
    rewriter.replace(first, combined.results[: len(first.results)])
    return combined.results[len(first.results) :]


def _append(rewriter: Rewriter, region: Region, sequel: Block) -> None:
    """Run the block at the end of the branch, which then yields its values too."""
    if not region.blocks:
        rewriter.at_end(region.append(Block())).inline(sequel)
        return
    end = region.entry.terminator
    rewriter.update(end, values=[*end.operands, *rewriter.before(end).inline_body(sequel)])


@patterns.add
def combine_nested_ifs(op: If, rewriter: Rewriter) -> Replacement:
    """if %a { if %b {A} } -> if (%a and %b) {A}"""
    inner = op.then_block.first
    if not isinstance(inner, If) or inner.next is not op.then_yield:
        raise Decline("the then branch is not just another scf.if")
    if any(block and not is_empty(block) for block in (op.else_block, inner.else_block)):
        raise Decline("an else branch has work to do")
    outcomes = _outcomes(op)
    if any(a.owner is inner and inner.else_yield.values[a.index] is not b for a, b in outcomes):
        raise Decline("the two else branches yield different values")

    both = rewriter.emit(arith.AndI.create(op.condition, inner.condition))
    selected = [
        None if a.owner is inner else rewriter.emit(arith.Select.create(op.condition, a, b))
        for a, b in outcomes
    ]
    combined = rewriter.insert(If.create(both, op.result_types))
    yielded = rewriter.before(combined.then_yield).inline_body(inner.then_block)
    if outcomes:
        values = [yielded[a.index] if a.owner is inner else a for a, _ in outcomes]
        rewriter.update(combined.then_yield, values=values)
        rewriter.update(combined.else_yield, values=[b for _, b in outcomes])
    return [value or result for value, result in zip(selected, combined.results, strict=True)]


@patterns.add
def propagate_condition(op: If, rewriter: Rewriter) -> None:
    """if %c { use(%c) } else { use(%c) } -> if %c { use(true) } else { use(false) }"""
    if op.condition.constant is not None or op.condition.has_one_use:
        raise Decline("the condition is a constant or has no other use")
    is_growing = isinstance(op.next, If) and op.next.condition is op.condition
    if is_growing and len(op.condition.use_set) > _LONG_RUN:
        raise Decline("it is about to be combined with the next scf.if")
    branches = (FALSE, op.else_region), (TRUE, op.then_region)
    known = [(truth, region) for truth, region in branches if uses_inside(region, op.condition)]
    if not known:
        raise Decline("neither branch uses the condition")
    for truth, region in known:
        replace_uses_inside(rewriter, region, op.condition, rewriter.constant(truth))


@patterns.add
def select_outer_values(op: If, rewriter: Rewriter) -> Replacement:
    """if %c { yield %x } else { yield %y } -> select %c, %x, %y, for values from outside"""
    outcomes = _outcomes(op)
    stays = [is_inside(a, op) or is_inside(b, op) for a, b in outcomes]
    if all(stays):
        raise Decline("no result is chosen between two values from outside")
    selected = [
        None if stay else _select(rewriter, op.condition, *outcome)
        for stay, outcome in zip(stays, outcomes, strict=True)
    ]
    for end in op.then_yield, op.else_yield:
        rewriter.update(end, values=list(compress(end.values, stays)))
    results = iter(with_results(rewriter, op, compress(op.result_types, stays)).results)
    return [value or next(results) for value in selected]


@patterns.add
def drop_empty_else(op: If, rewriter: Rewriter) -> Replacement:
    """if %c {A} else {} -> if %c {A}"""
    if op.results or not op.else_block or not is_empty(op.else_block):
        raise Decline("there is no else branch that does nothing")
    return op.with_fields(then_region=op.then_region.take_blocks(), else_region=Region())


@patterns.add
def inline_taken_branch(op: If, rewriter: Rewriter) -> Replacement:
    """if true {A} else {B} -> A"""
    if (condition := constant_int(op.condition)) is None:
        raise Decline("the condition is not a constant")
    block = op.then_block if condition else op.else_block
    return rewriter.inline_body(block) if block else ()


@patterns.add
def inline_taken_case(op: IndexSwitch, rewriter: Rewriter) -> Replacement:
    """index_switch 1 case 1 {A} default {B} -> A"""
    if (selector := constant_int(op.selector)) is None:
        raise Decline("the selector is not a constant")
    return rewriter.inline_body(op.region_for(selector).entry)


@patterns.add
def inline_region(op: ExecuteRegion, rewriter: Rewriter) -> Replacement:
    """execute_region {A} -> A, where several blocks become part of the region around them"""
    if op.no_inline:
        raise Decline("it is marked no_inline")
    if len(op.region.blocks) == 1 and isinstance(op.region.entry.last, Yield):
        return rewriter.inline_body(op.region.entry)
    if not isinstance(op.parent, func.FunctionLike | ExecuteRegion):
        raise Decline("the op around it cannot hold several blocks")
    return splice_blocks(op, rewriter)

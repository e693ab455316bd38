"""Decides branches whose outcome is known, and skips blocks that only branch again."""

from collections.abc import Sequence
from itertools import permutations

from pyopt.dialects import arith, ub
from pyopt.dialects.cf import Assert, Branch, CondBranch, Switch
from pyopt.ir import Block, Operation, Value
from pyopt.ir.attributes import FALSE, TRUE
from pyopt.ir.interfaces import Edge
from pyopt.ir.values import Use, constant_int
from pyopt.rewrite import Decline, PatternSet, Replacement, Rewriter

patterns = PatternSet()


def _only_way_in(block: Block | None) -> Operation | None:
    """The branch of the block's only incoming edge."""
    return next(iter(block.use_set))[0] if block and len(block.use_set) == 1 else None


def _shortcut(edge: Edge) -> Edge:
    """The edge past its target, if that only branches on; otherwise the same edge."""
    block, onward = edge.target, edge.target.first
    if not isinstance(onward, Branch) or _spins_forever(onward):
        return edge
    if any(user is not onward for argument in block.arguments for user in argument.users):
        return edge
    passed: dict[Value, Value] = dict(zip(block.arguments, edge.operands, strict=True))
    return Edge(onward.target, [passed.get(value, value) for value in onward.arguments])


def _spins_forever(branch: Operation | None) -> bool:
    seen = set()
    while isinstance(branch, Branch) and branch not in seen:
        seen.add(branch)
        branch = branch.target.last
    return branch in seen


def _shortcuts(edges: list[Edge]) -> list[Edge]:
    if (shorter := [_shortcut(edge) for edge in edges]) == edges:
        raise Decline("no successor merely branches on")
    return shorter


@patterns.add
def erase_true_assertion(op: Assert, rewriter: Rewriter) -> Replacement:
    """assert true -> nothing"""
    if op.condition.constant is not TRUE:
        raise Decline("the condition is not known to hold")
    return ()


@patterns.add
def merge_only_successor(op: Branch, rewriter: Rewriter) -> None:
    """br ^a(%x); ^a(%y): use(%y) -> use(%x)"""
    block, target, values = op.block, op.target, op.arguments
    if target is block or _only_way_in(target) is not op:
        raise Decline("the successor has other predecessors")
    if any(value.block is target for value in values):
        raise Decline("the branch passes values that its successor defines")
    assert block and block.region
    rewriter.erase(op)
    rewriter.at_end(block).inline(target, values)
    block.region.blocks.remove(target)


@patterns.add
def branch_past_empty_block(op: Branch, rewriter: Rewriter) -> Replacement:
    """br ^a; ^a: br ^b -> br ^b"""
    return Branch.create(_shortcuts(op.edges)[0])


@patterns.add
def decide_constant_branch(op: CondBranch, rewriter: Rewriter) -> Replacement:
    """cond_br true, ^a, ^b -> br ^a"""
    if (condition := constant_int(op.condition)) is None:
        raise Decline("the condition is not a constant")
    return Branch.create(op.edge_taken(bool(condition)))


@patterns.add
def cond_branch_past_empty_blocks(op: CondBranch, rewriter: Rewriter) -> Replacement:
    """cond_br %c, ^a, ^b; ^a: br ^d -> cond_br %c, ^d, ^b"""
    if_true, if_false = _shortcuts(op.edges)
    return CondBranch.create(op.condition, if_true, if_false, op.weights)


@patterns.add
def select_between_edges(op: CondBranch, rewriter: Rewriter) -> Replacement:
    """cond_br %c, ^a(%x), ^a(%y) -> br ^a(select %c, %x, %y)"""
    if (target := op.true_target) is not op.false_target:
        raise Decline("the successors differ")
    if op.true_arguments != op.false_arguments and len(target.use_set) > 2:
        raise Decline("the successor has other predecessors")
    values = [
        x if x is y else rewriter.emit(arith.Select.create(op.condition, x, y))
        for x, y in zip(op.true_arguments, op.false_arguments, strict=True)
    ]
    return Branch.create(Edge(target, values))


@patterns.add
def decide_repeated_branch(op: CondBranch, rewriter: Rewriter) -> Replacement:
    """cond_br %c, ^a, ^b; ^a: cond_br %c, ^d, ^e -> ^a: br ^d"""
    earlier = _only_way_in(op.block)
    if not isinstance(earlier, CondBranch) or earlier.condition is not op.condition:
        raise Decline("the block is not reached only by a branch on the same condition")
    return Branch.create(op.edge_taken(op.block is earlier.true_target))


@patterns.add
def propagate_branch_condition(op: CondBranch, rewriter: Rewriter) -> None:
    """cond_br %c, ^a, ^b; ^a: use(%c) -> ^a: use(true)"""
    known = [
        (truth, uses)
        for truth, target in ((TRUE, op.true_target), (FALSE, op.false_target))
        if _only_way_in(target) and (uses := _uses_in(target, op.condition))
    ]
    if not known:
        raise Decline("no successor with this one predecessor uses the condition")
    for truth, uses in known:
        constant = rewriter.constant(truth)
        for user, position in uses:
            rewriter.set_operand(user, position, constant)


@patterns.add
def avoid_unreachable_block(op: CondBranch, rewriter: Rewriter) -> Replacement:
    """cond_br %c, ^a, ^b; ^b: unreachable -> br ^a"""
    for edge, other in permutations(op.edges):
        if isinstance(edge.target.first, ub.Unreachable):
            return Branch.create(other)
    raise Decline("no successor is just ub.unreachable")


def _uses_in(block: Block, value: Value) -> list[Use]:
    return [
        (op, i) for op in reversed(block) for i, each in enumerate(op.operands) if each is value
    ]


def _with_cases(op: Switch, cases: Sequence[tuple[int, Edge]], reason: str) -> Switch:
    """The switch with fewer cases. Declines for this reason if they are no fewer."""
    if len(cases) == len(op.case_targets):
        raise Decline(reason)
    return Switch.create(op.flag, op.edges[0], cases)


def _edge_for(op: Switch, flag: int) -> Edge:
    return next((edge for value, edge in op.cases if value == flag), op.edges[0])


@patterns.add
def switch_without_cases(op: Switch, rewriter: Rewriter) -> Replacement:
    """switch %x [default: ^a] -> br ^a"""
    if op.case_targets:
        raise Decline("the switch has cases")
    return Branch.create(op.edges[0])


@patterns.add
def drop_cases_like_default(op: Switch, rewriter: Rewriter) -> Replacement:
    """switch %x [default: ^a, 1: ^a, 2: ^b] -> switch %x [default: ^a, 2: ^b]"""
    default = op.edges[0]
    cases = [(value, edge) for value, edge in op.cases if edge != default]
    return _with_cases(op, cases, "no case does what the default does")


@patterns.add
def decide_constant_switch(op: Switch, rewriter: Rewriter) -> Replacement:
    """switch 1 [default: ^a, 1: ^b] -> br ^b"""
    if (flag := constant_int(op.flag)) is None:
        raise Decline("the flag is not a constant")
    return Branch.create(_edge_for(op, flag))


@patterns.add
def switch_past_empty_blocks(op: Switch, rewriter: Rewriter) -> Replacement:
    """switch %x [default: ^a, 1: ^b]; ^b: br ^d -> switch %x [default: ^a, 1: ^d]"""
    default, *edges = _shortcuts(op.edges)
    cases = [(value, edge) for (value, _), edge in zip(op.cases, edges, strict=True)]
    return Switch.create(op.flag, default, cases)


@patterns.add
def narrow_repeated_switch(op: Switch, rewriter: Rewriter) -> Replacement:
    """switch %x [default: ^a, 1: ^b]; ^b: switch %x [default: ^d, 1: ^e] -> ^b: br ^e

    In ^a, a switch on %x loses its case for 1.
    """
    earlier = _only_way_in(op.block)
    if not isinstance(earlier, Switch) or earlier.flag is not op.flag:
        raise Decline("the block is not reached only by a switch on the same flag")
    for value, edge in earlier.cases:
        if edge.target is op.block:
            return Branch.create(_edge_for(op, value))
    excluded = {value for value, _ in earlier.cases}
    cases = [(value, edge) for value, edge in op.cases if value not in excluded]
    return _with_cases(op, cases, "the earlier switch rules out no case")

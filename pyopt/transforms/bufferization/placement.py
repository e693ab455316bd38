"""Moves allocations out of loops and branches, or onto the stack."""

from collections.abc import Iterator, Sequence
from functools import reduce

from pyopt.analysis.graphs import reachable
from pyopt.analysis.origins import names_of
from pyopt.dialects import memref
from pyopt.ir import Block, Effect, Operation, Type, Value
from pyopt.ir.dominance import Dominance
from pyopt.ir.interfaces import CallLike, LoopLike, RegionBranch
from pyopt.ir.types import ComplexType, NumberType, VectorType
from pyopt.rewrite import Decline, NoMatch, Pattern, Replacement, Rewriter, pattern
from pyopt.rewrite.apply import apply_first


def place_allocations(root: Operation, rule: Pattern) -> None:
    """Tries the rule on each allocation: those on the heap first, which decides their order."""
    rule = rule.configured(dominance=Dominance())
    for op in (*root.walk(memref.Alloc), *root.walk(memref.Alloca)):
        if rule.matches(type(op)):
            apply_first([rule], op)


@pattern
def hoist_out_of_loops(op: memref.Allocation, rewriter: Rewriter, dominance: Dominance) -> None:
    """for { %m = alloc(); use(%m) } -> %m = alloc(); for { use(%m) }"""
    if not isinstance(op.parent, LoopLike):
        raise NoMatch("it is not directly in a loop")
    used_in = _common_dominator(_unfreed_names(op), dominance)
    anchor, reason = None, ""
    for block, holder in _way_up(op, dominance):
        if holder is None:
            continue
        if not isinstance(holder, LoopLike):
            break
        if holder.is_parallel:
            reason = "iterations that run at once each need their own"
        elif _dominates(used_in, block, dominance):
            reason = "the buffer outlives its iteration"
        elif not all(dominance.is_available(size, holder) for size in op.operands):
            reason = "its size is computed in the loop"
        else:
            anchor = holder
            continue
        break
    if anchor is None:
        raise Decline(reason)
    rewriter.before(anchor).move(op)


@pattern
def hoist_to_dominator(op: memref.Alloc, rewriter: Rewriter, dominance: Dominance) -> None:
    """%r = if { yield alloc() } -> %m = alloc(); %r = if { yield %m }"""
    if next(_way_up(op, dominance), None) is None:
        raise NoMatch("it is in the entry block")
    used_in = _common_dominator(_unfreed_names(op), dominance)
    anchor, below = None, op.block
    for block, holder in _way_up(op, dominance):
        candidate = holder or block.terminator
        is_branch = isinstance(holder, RegionBranch) and not isinstance(holder, LoopLike)
        if below is used_in or not (is_branch or holder is None):
            break
        if not all(dominance.is_available(size, candidate) for size in op.operands):
            break
        if holder is None and below and _is_in_cycle(below):
            break
        anchor, below = candidate, block
    if anchor is None:
        raise Decline("it is as far up as its uses, its sizes and the loops around it let it be")
    rewriter.before(anchor).move(op)


@pattern
def promote_to_stack(
    op: memref.Alloc, rewriter: Rewriter, dominance: Dominance, max_bytes: int, max_rank: int
) -> Replacement:
    """alloc() -> alloca()"""
    type = op.result.ranked_type
    if not type.is_static:
        if type.rank > max_rank or not all(each.defined_by(memref.Rank) for each in op.operands):
            raise Decline("its size is not known to be small")
    elif (bits := _bits(type.element)) is None or type.size * bits > max_bytes * 8:
        raise Decline(f"it takes more than {max_bytes} bytes")
    ends = [user for name in _unfreed_names(op) for user in name.users if user.is_terminator]
    left = {end.block.region for end in ends if end.block and not end.successors}
    inner: Operation = op
    while inner.block and (parent := inner.parent):
        if _is_in_cycle(inner.block):
            break
        if parent.is_allocation_scope and inner.block.region not in left:
            return memref.Alloca(op.operands, op.result_types, op.all_attributes)
        if isinstance(parent, LoopLike) or not isinstance(parent, RegionBranch):
            break
        inner = parent
    raise Decline("the buffer outlives the scope that would hold it")


def _unfreed_names(op: memref.Allocation) -> list[Value]:
    names = names_of(op.result)
    for user in (user for name in names for user in name.users):
        if (
            user.own_effects() & Effect.FREE
            and user.is_registered
            and not isinstance(user, CallLike)
        ):
            raise Decline(f"the buffer is freed by '{user.name}', which would have to follow")
    return names


def _way_up(op: Operation, dominance: Dominance) -> Iterator[tuple[Block, Operation | None]]:
    """Each block that dominates the op's, with the op that was left to get there, if any."""
    block = op.block
    while block and block.region and (holder := block.parent):
        tree = dominance.tree(block.region)
        if block is not block.region.entry and tree.is_reachable(block):
            yield (block := tree.parent[block]), None
        elif (block := holder.block) and not holder.is_isolated:
            yield block, holder
        else:
            return


def _common_dominator(names: Sequence[Value], dominance: Dominance) -> Block:
    """The last block that comes before every definition and use of the names."""
    users = (user for name in names for user in name.users)
    places = [*(name.block for name in names), *(user.block for user in users)]
    blocks = dict.fromkeys(block for block in places if block)

    def meet(first: Block, second: Block) -> Block:
        above = (first, *(block for block, _ in _way_up(first.terminator, dominance)))
        return next((each for each in above if _dominates(each, second, dominance)), above[-1])

    return reduce(meet, blocks)


def _dominates(first: Block, second: Block | None, dominance: Dominance) -> bool:
    while second and second.region is not first.region:
        second = second.parent.block if second.parent else None
    return bool(second and first.region and dominance.tree(first.region).dominates(first, second))


def _is_in_cycle(block: Block) -> bool:
    return block in reachable(block.successors, lambda each: each.successors)


def _bits(element: Type) -> int | None:
    if isinstance(element, NumberType):
        return element.width
    if isinstance(element, ComplexType):
        return (part := _bits(element.part)) and 2 * part
    if isinstance(element, VectorType) and not element.scalable:
        return (part := _bits(element.element)) and element.size * part
    return None

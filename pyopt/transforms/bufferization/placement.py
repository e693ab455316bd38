"""Moves allocations out of loops and branches, or onto the stack."""

import math
from collections.abc import Iterator
from functools import reduce
from itertools import chain

from pyopt.analysis.flows import BufferFlow
from pyopt.analysis.graphs import Closure
from pyopt.analysis.stack import StackPlaces
from pyopt.dialects import memref
from pyopt.ir import Block, Effect, Operation, Type, Value
from pyopt.ir.blocks import ancestors_of
from pyopt.ir.data_layout import bit_width
from pyopt.ir.dominance import Dominance
from pyopt.ir.interfaces import CallLike, LoopLike, RegionBranch
from pyopt.ir.types import ComplexType, NumberType, VectorType
from pyopt.rewrite import Decline, NoMatch, Pattern, Replacement, Rewriter, pattern
from pyopt.rewrite.apply import apply_first


class BufferUses:
    """Where a function's buffers are used, counting every value that may refer to them."""

    def __init__(self) -> None:
        self.dominance, self.stack, flow = Dominance(), StackPlaces(), BufferFlow()
        self.common_dominator = Closure(flow.targets, self._own_dominator, self._common_dominator)
        self.outermost_exit = Closure(flow.targets, _own_outermost_exit, min)
        self._freed_by = Closure(flow.targets, _own_freeing_op, lambda a, b: a or b)

    def require_unfreed(self, op: memref.Allocation) -> None:
        if user := self._freed_by(op.result):
            raise Decline(f"the buffer is freed by '{user.name}', which would have to follow")

    def _own_dominator(self, buffer: Value) -> Block:
        places = (buffer.block, *(user.block for user, _ in buffer.use_set))
        return reduce(self._common_dominator, dict.fromkeys(block for block in places if block))

    def _common_dominator(self, first: Block, second: Block) -> Block:
        if self.dominance.dominates(second, first):
            return second
        dominators = (block for block, _ in _dominators_of(first.terminator, self.dominance))
        above = chain([first], dominators)
        return next((each for each in above if self.dominance.dominates(each, second)), first)


def place_allocations(root: Operation, rule: Pattern) -> None:
    """Tries the rule on each allocation: those on the heap first, which decides their order."""
    rule = rule.configured(uses=BufferUses())
    for op in (*root.walk(memref.Alloc), *root.walk(memref.Alloca)):
        if rule.matches(type(op)):
            apply_first([rule], op)


@pattern
def hoist_out_of_loops(op: memref.Allocation, rewriter: Rewriter, uses: BufferUses) -> None:
    """for { %m = alloc(); use(%m) } -> %m = alloc(); for { use(%m) }"""
    if not isinstance(op.parent, LoopLike):
        raise NoMatch("it is not directly in a loop")
    uses.require_unfreed(op)
    dominance, used_in = uses.dominance, uses.common_dominator(op.result)
    anchor, reason = None, ""
    for block, holder in _dominators_of(op, dominance):
        if holder is None:
            continue
        if not isinstance(holder, LoopLike):
            break
        if holder.is_parallel:
            reason = "iterations that run at once each need their own"
        elif dominance.dominates(used_in, block):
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
def hoist_to_dominator(op: memref.Alloc, rewriter: Rewriter, uses: BufferUses) -> None:
    """%r = if { yield alloc() } -> %m = alloc(); %r = if { yield %m }"""
    if next(_dominators_of(op, uses.dominance), None) is None:
        raise NoMatch("it is in the entry block")
    uses.require_unfreed(op)
    dominance, used_in = uses.dominance, uses.common_dominator(op.result)
    anchor, below = None, op.block
    for block, holder in _dominators_of(op, dominance):
        candidate = holder or block.terminator
        is_branch = isinstance(holder, RegionBranch) and not isinstance(holder, LoopLike)
        if below is used_in or not (is_branch or holder is None):
            break
        if not all(dominance.is_available(size, candidate) for size in op.operands):
            break
        if holder is None and below and uses.stack.is_in_cycle(below):
            break
        anchor, below = candidate, block
    if anchor is None:
        raise Decline("it is as far up as its uses, its sizes and the loops around it let it be")
    rewriter.before(anchor).move(op)


@pattern
def promote_to_stack(
    op: memref.Alloc, rewriter: Rewriter, uses: BufferUses, max_bytes: int, max_rank: int
) -> Replacement:
    """for { %m = alloc(); use(%m) } -> %m = alloca(); for { use(%m) }"""
    type = op.result.ranked_type
    if not type.is_static:
        if type.rank > max_rank or not all(each.defined_by(memref.Rank) for each in op.operands):
            raise Decline("its size is not known to be small")
    elif not _has_known_size(type.element) or type.size * bit_width(type.element) > max_bytes * 8:
        raise Decline(f"it takes more than {max_bytes} bytes")
    uses.require_unfreed(op)
    if not _stays_in_scope(op, uses):
        raise Decline("the buffer outlives the scope that would hold it")
    place = uses.stack.outside_loops(op)
    if place is None or not all(uses.dominance.is_available(each, place) for each in op.operands):
        raise Decline("each iteration of a loop would take more of the stack")
    return rewriter.before(place).emit(memref.Alloca(op.operands, [type], op.all_attributes))


@pattern
def move_to_heap(op: memref.Alloca, rewriter: Rewriter, uses: BufferUses) -> Replacement:
    """%m = alloca(); return %m -> %m = alloc(); return %m"""
    inner: Operation = op
    while inner.parent and not inner.parent.is_allocation_scope:
        inner = inner.parent
    if uses.outermost_exit(op.result) > len(ancestors_of(inner)):
        raise NoMatch("the buffer stays in its scope")
    return memref.Alloc(op.operands, op.result_types, op.all_attributes)


def _stays_in_scope(op: memref.Alloc, uses: BufferUses) -> bool:
    inner: Operation = op
    while inner.block and (parent := inner.parent) and not uses.stack.is_in_cycle(inner.block):
        if parent.is_allocation_scope:
            return uses.outermost_exit(op.result) > len(ancestors_of(inner))
        if isinstance(parent, LoopLike) or not isinstance(parent, RegionBranch):
            break
        inner = parent
    return False


def _own_outermost_exit(buffer: Value) -> float:
    """The least depth of a terminator that takes it out of a region."""
    ends = (user for user, _ in buffer.use_set if user.is_terminator and not user.successors)
    return min((len(ancestors_of(end)) for end in ends), default=math.inf)


def _own_freeing_op(buffer: Value) -> Operation | None:
    known = (user for user in buffer.users if user.is_registered and not isinstance(user, CallLike))
    return next((user for user in known if user.own_effects() & Effect.FREE), None)


def _dominators_of(op: Operation, dominance: Dominance) -> Iterator[tuple[Block, Operation | None]]:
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


def _has_known_size(element: Type) -> bool:
    if isinstance(element, VectorType):
        return not element.scalable
    return isinstance(element, NumberType | ComplexType)

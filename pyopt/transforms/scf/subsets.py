"""Lets a loop carry the part of a tensor that it updates, in place of reading and writing it."""

from collections.abc import Callable
from typing import NamedTuple

from pyopt.analysis.loops import is_invariant
from pyopt.analysis.subsets import are_disjoint, are_same
from pyopt.ir import Operation, Value
from pyopt.ir.interfaces import Carried, LoopLike
from pyopt.ir.interfaces.subsets import Subset, subset_of
from pyopt.rewrite import Decline, Rewriter, pattern
from pyopt.rewrite.carrying import carry_another


class _SubsetOp(NamedTuple):
    op: Operation
    describe: Callable[[Operation], Subset | None]

    @property
    def subset(self) -> Subset:
        """As the op's operands are now."""
        subset = self.describe(self.op)
        assert subset
        return subset

    @property
    def writes(self) -> bool:
        return self.subset.part.owner is not self.op

    def is_fixed_in(self, loop: LoopLike) -> bool:
        """Whether it is directly in the loop, and at the same place in each iteration."""
        whole, part, *_ = self.subset
        return self.op.parent is loop and is_invariant(self.op, loop, apart_from=(whole, part))


@pattern
def hoist_invariant_subsets(loop: LoopLike, rewriter: Rewriter) -> None:
    """for iter_args(%t = %x) { insert f(extract %t[0]) into %t[0] }

    -> %r = for iter_args(%p = extract %x[0]) { f(%p) }; insert %r into %x[0]
    """
    if move_subsets(loop, rewriter) is loop:
        raise Decline("no tensor has a fixed part that is read and then written, and nothing else")


def move_subsets(loop: LoopLike, rewriter: Rewriter) -> LoopLike:
    """Gives the loop that takes this one's place, or the same if there is nothing to move."""
    position = 0
    while position < len(loop.carried()):  # which grows
        for read, write in _movable_pairs(loop, loop.carried()[position]):
            loop = _move_pair(loop, position, read, write, rewriter)
        position += 1
    return loop


def _movable_pairs(loop: LoopLike, carried: Carried) -> list[tuple[_SubsetOp, _SubsetOp]]:
    accesses = _accesses_along(carried) or []
    pairs = []
    for read in (each for each in accesses if not each.writes):
        rivals = [a for a in accesses if a is read or not are_disjoint(a.subset, read.subset)]
        if len(rivals) != 2 or rivals[0] is not read:
            continue
        write = rivals[1]
        is_fixed = all(each.is_fixed_in(loop) for each in rivals)
        if write.writes and is_fixed and are_same(read.subset, write.subset):
            pairs.append((read, write))
    return pairs


def _accesses_along(carried: Carried) -> list[_SubsetOp] | None:
    """The subset ops on a carried tensor in one iteration, in order. None if it has other uses."""
    if carried.yielded is None or carried.result is None:
        return None
    accesses: list[_SubsetOp] = []
    tensor: Value = carried.argument
    while tensor is not carried.yielded:
        reads, updates = [], []
        for user in tensor.users:
            if inner := _carried_by(user, tensor):
                if (nested := _accesses_along(inner)) is None or inner.result is None:
                    return None
                updates.append((inner.result, nested))
            elif (access := _access_to(tensor, user)) is None:
                return None
            elif access.writes:
                updates.append((user.result, [access]))
            else:
                reads.append(access)
        if len(updates) != 1:
            return None
        [(tensor, writes)] = updates
        accesses += reads + writes
    return accesses if tensor.has_one_use else None


def _carried_by(op: Operation, init: Value) -> Carried | None:
    carried = op.carried() if isinstance(op, LoopLike) else ()
    return next((each for each in carried if each.init is init), None)


def _access_to(tensor: Value, op: Operation) -> _SubsetOp | None:
    describe = subset_of.of(type(op))
    if not describe or not (subset := describe(op)):
        return None
    return _SubsetOp(op, describe) if subset.whole is tensor and subset.part is not tensor else None


def _move_pair(
    loop: LoopLike, position: int, read: _SubsetOp, write: _SubsetOp, rewriter: Rewriter
) -> LoopLike:
    rewriter.replace_uses(write.op.result, write.subset.whole)
    rewriter.before(loop).move(read.op)
    _substitute(rewriter, read.op, read.subset.whole, loop.carried()[position].init)
    loop = carry_another(rewriter, loop, read.op.result, write.subset.part)
    tensor, part = loop.carried()[position].result, loop.carried()[-1].result
    assert tensor and part
    rewriter.after(loop).move(write.op)
    rewriter.replace_uses(tensor, write.op.result)
    _substitute(rewriter, write.op, write.subset.part, part)
    _substitute(rewriter, write.op, write.subset.whole, tensor)
    return loop


def _substitute(rewriter: Rewriter, op: Operation, old: Value, new: Value) -> None:
    rewriter.set_operand(op, op.operands.index(old), new)

"""Scalar replacement of aggregates: gives each member of a stack allocation a slot of its own."""

from collections.abc import Hashable

from pyopt.ir import Operation, Value
from pyopt.ir.interfaces.memory_slots import aggregate_of, member_access
from pyopt.rewrite import Decline, Rewriter, pattern
from pyopt.rewrite.apply import apply_first


def split_aggregates(root: Operation) -> None:
    """A member that is an aggregate too gets its turn in the next round."""
    while True:
        allocations = [op for op in root.walk() if aggregate_of.of(type(op))]
        split = [apply_first([split_aggregate], op) for op in allocations]
        if not any(split):
            return


@pattern
def split_aggregate(op: Operation, rewriter: Rewriter) -> None:
    """%m = alloca : memref<2xi32>; load %m[1] -> %second = alloca : memref<i32>; load %second[]"""
    if not (aggregate := aggregate_of.ask(op)):
        raise Decline("it does not allocate a few members that lie apart")
    accesses = {}
    for user in aggregate.address.users:
        if not (access := member_access.ask(user, aggregate.address)):
            raise Decline(f"'{user.name}' is not known to reach just one member")
        accesses[user] = access
    if not accesses:
        raise Decline("it is not used")

    slots: dict[Hashable, Value] = {}
    for user, (member, redirected) in accesses.items():
        if member not in slots:
            slots[member] = rewriter.emit(aggregate.allocate(member))
        rewriter.replace(user, redirected(slots[member]))
    rewriter.erase(op)

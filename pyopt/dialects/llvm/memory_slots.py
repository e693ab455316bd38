"""An `llvm.alloca` can be promoted to a value as long as it is only read and written whole.

One that holds a struct or a short array can be split into its members.
"""

from functools import reduce
from typing import cast

from pyopt.dialects.llvm import Alloca, ArrayType, GetElementPtr, Load, Store, StructType, Undef
from pyopt.dialects.llvm.types import member_at
from pyopt.ir import Operation, Type, Value
from pyopt.ir.data_layout import footprint
from pyopt.ir.interfaces.memory_slots import (
    CellAccess,
    MemberAccess,
    NewAggregate,
    NewCell,
    aggregate_of,
    cell_role,
    member_access,
)
from pyopt.ir.values import constant_int

_LONGEST_ARRAY = 16


@cell_role
def of_alloca(op: Alloca) -> NewCell:
    return NewCell(op.result, op.element, lambda: Undef((), [op.element]))


@cell_role
def of_load(op: Load) -> CellAccess | None:
    return None if op.is_volatile else CellAccess("load", op.address, op.result)


@cell_role
def of_store(op: Store) -> CellAccess | None:
    return None if op.is_volatile else CellAccess("store", op.address, op.value)


@aggregate_of
def members_of(op: Alloca) -> NewAggregate | None:
    type = op.element
    is_short = isinstance(type, ArrayType) and type.size <= _LONGEST_ARRAY
    if constant_int(op.count) != 1 or not (is_short or isinstance(type, StructType)):
        return None
    return NewAggregate(
        op.result, lambda member: op.with_fields(element=_member(type, member), alignment=None)
    )


@member_access
def first_member(op: Load | Store, address: Value) -> MemberAccess | None:
    assert isinstance(address.owner, Alloca)
    type = _member(address.owner.element, 0)
    if type is None or not _stays_inside(op, address, type):
        return None
    return MemberAccess(0, lambda slot: op.with_fields(address=slot))


@member_access
def indexed_member(op: GetElementPtr, address: Value) -> MemberAccess | None:
    assert isinstance(address.owner, Alloca)
    whole = address.owner.element
    if op.element is not whole or len(op.indices) < 2 or not _stays_inside(op, address, whole):
        return None
    member, inner = constant_int(op.indices[1]), op.indices[2:]
    type = _member(whole, member)
    assert type is not None
    return MemberAccess(
        member,
        lambda slot: GetElementPtr.create(slot, type, [0, *inner], op.no_wrap) if inner else slot,
    )


def _member(type: Type | None, position: int | None) -> Type | None:
    return None if type is None or position is None else member_at(type, [position])


def _stays_inside(op: Operation, pointer: Value, pointee: Type) -> bool:
    """Whether what the op does with the pointer would work on a new slot of that type."""
    room = footprint(pointee)
    if isinstance(op, GetElementPtr):
        first, *path = map(constant_int, op.indices or [0])
        reached = reduce(_member, path, cast(Type | None, op.element))
        if first != 0 or reached is None or footprint(op.element).size > room.size:
            return False
        return all(_stays_inside(user, op.result, reached) for user in op.result.users)
    if not isinstance(op, Load | Store) or op.is_volatile:
        return False
    moved = op.result if isinstance(op, Load) else op.value
    needed = footprint(moved.type)
    is_aligned = (op.alignment or needed.alignment) <= room.alignment
    return moved is not pointer and needed.size <= room.size and is_aligned

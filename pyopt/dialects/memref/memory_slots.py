"""A buffer of one element on the stack is a memory slot, and a small one is an aggregate."""

from pyopt.dialects import ub
from pyopt.dialects.memref import Alloca, Load, Store, memref_type
from pyopt.dialects.memref.layout import may_repeat_elements
from pyopt.ir import Value
from pyopt.ir.interfaces.memory_slots import (
    CellAccess,
    MemberAccess,
    NewAggregate,
    NewCell,
    aggregate_of,
    cell_role,
    member_access,
)
from pyopt.ir.types import MemRefType
from pyopt.ir.values import constant_int

_MOST_MEMBERS = 16


@cell_role
def of_alloca(op: Alloca) -> NewCell | None:
    type = memref_type(op.result)
    if set(type.shape) - {1}:
        return None
    return NewCell(op.result, type.element, lambda: ub.Poison((), [type.element]))


@cell_role
def of_load(op: Load) -> CellAccess:
    return CellAccess("load", op.memref, op.result)


@cell_role
def of_store(op: Store) -> CellAccess:
    return CellAccess("store", op.memref, op.value)


@aggregate_of
def elements_of(op: Alloca) -> NewAggregate | None:
    type = memref_type(op.result)
    if not type.is_static or not 1 < type.size <= _MOST_MEMBERS or may_repeat_elements(type):
        return None
    return NewAggregate(op.result, lambda _: Alloca.build(result=MemRefType((), type.element)))


@member_access
def element_of(op: Load | Store, address: Value) -> MemberAccess | None:
    if op.memref is not address or op.alignment:
        return None
    indices = tuple(map(constant_int, op.indices))
    places = zip(indices, memref_type(address).shape, strict=True)
    if not all(index is not None and 0 <= index < size for index, size in places):
        return None
    return MemberAccess(indices, lambda slot: op.with_fields(memref=slot, indices=[]))

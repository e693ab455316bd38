"""A buffer of one element on the stack is a memory slot."""

from pyopt.dialects import ub
from pyopt.dialects.memref import Alloca, Load, Store, memref_type
from pyopt.ir.interfaces.memory_slots import CellAccess, NewCell, cell_role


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

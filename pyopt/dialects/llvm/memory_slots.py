"""A stack slot is a cell as long as it is only read and written whole."""

from pyopt.dialects.llvm import Alloca, Load, Store, Undef
from pyopt.ir.interfaces.memory_slots import CellAccess, NewCell, cell_role


@cell_role
def of_alloca(op: Alloca) -> NewCell:
    return NewCell(op.result, op.element, lambda: Undef((), [op.element]))


@cell_role
def of_load(op: Load) -> CellAccess | None:
    return None if op.is_volatile else CellAccess("load", op.address, op.result)


@cell_role
def of_store(op: Store) -> CellAccess | None:
    return None if op.is_volatile else CellAccess("store", op.address, op.value)

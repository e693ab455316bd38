"""Which indices keep one value throughout their function, and so are bound to symbols."""

from pyopt.ir import DYNAMIC, Effect, Operation, Value
from pyopt.ir.types import RankedType, index
from pyopt.ir.values import constant_int

_DIM_OPS = ("tensor.dim", "memref.dim")
_MAX_SEARCH = 32  # any index may be a dimension, so giving up is safe


def is_valid_symbol(value: Value) -> bool:
    """Whether it is defined at the top of its function, or computed from such values alone."""
    pending, seen = [value], {value}
    while pending:
        value = pending.pop()
        if value.type is not index or len(seen) > _MAX_SEARCH:
            return False
        if _is_top_level(value):
            continue
        if (op := value.owner) is None or op.all_effects() != Effect.NONE:
            return False
        if op.name in _DIM_OPS and _is_fixed_extent(op):
            continue
        pending += (operand for operand in op.operands if operand not in seen)
        seen.update(op.operands)
    return True


def _is_top_level(value: Value) -> bool:
    parent = value.block.parent if value.block else None
    return parent is not None and parent.is_isolated


def _is_fixed_extent(dim: Operation) -> bool:
    source, position = dim.operands[0], constant_int(dim.operands[1])
    if _is_top_level(source):
        return True
    if position is None or source.owner is None or not isinstance(source.type, RankedType):
        return False
    return 0 <= position < source.type.rank and source.type.shape[position] != DYNAMIC

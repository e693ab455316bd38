"""Which indices an affine map may take.

A symbol keeps one value throughout its function. A dimension may also vary with affine loops.
`in_doubt` is the answer to give where a search is cut short, or ends inside an unknown op.
"""

from collections.abc import Sequence

from pyopt.ir import DYNAMIC, Effect, Operation, Value
from pyopt.ir.interfaces import LoopLike
from pyopt.ir.types import RankedType, index
from pyopt.ir.values import constant_int

_DIM_OPS = ("tensor.dim", "memref.dim")
_KEEP_DIMS = ("affine.apply", "affine.delinearize_index", "affine.linearize_index")
_DYNAMIC_SIZES = {
    "memref.alloc": "dynamic_sizes",
    "memref.view": "dynamic_sizes",
    "memref.subview": "sizes",
}
_MAX_SEARCH = 32  # so that a long chain of ops takes linear time


def is_valid_symbol(value: Value, *, in_doubt: bool = False) -> bool:
    """Whether it is defined at the top of its function, or computed from such values alone."""
    return _is_valid(value, False, in_doubt)


def is_valid_dim(value: Value, *, in_doubt: bool = False) -> bool:
    """Whether it is a symbol, the counter of an affine loop, or an affine function of those."""
    return _is_valid(value, True, in_doubt)


def is_only_a_dim(value: Value) -> bool:
    """Whether it surely varies with an affine loop."""
    return is_valid_dim(value) and not is_valid_symbol(value, in_doubt=True)


def verify_operands(op: Operation, dims: Sequence[Value], symbols: Sequence[Value]) -> None:
    if not all(is_valid_dim(value, in_doubt=True) for value in dims):
        raise op.error("operand cannot be used as a dimension id")
    if not all(is_valid_symbol(value, in_doubt=True) for value in symbols):
        raise op.error("operand cannot be used as a symbol")


def _is_valid(value: Value, as_dim: bool, in_doubt: bool) -> bool:
    pending, seen = [(value, as_dim)], set()
    while pending:
        value, as_dim = question = pending.pop()
        if value.type is not index:
            return False
        if question in seen or _is_top_level(value, in_doubt):
            continue
        seen.add(question)
        if len(seen) > _MAX_SEARCH:
            return in_doubt
        if (op := value.owner) is None:
            if not (as_dim and _is_affine_counter(value)):
                return False
        elif op.name in _DIM_OPS:
            if (size := _extent(op, in_doubt)) is None:
                return False
            pending += ((each, False) for each in size)
        elif op.is_speculatable() or (op.dialect == "affine" and op.all_effects() == Effect.NONE):
            pending += ((each, as_dim and op.name in _KEEP_DIMS) for each in op.operands)
        else:
            return False
    return True


def _is_top_level(value: Value, in_doubt: bool) -> bool:
    """Whether it is defined directly in a function. In doubt, an unknown op counts as one."""
    parent = value.block.parent if value.block else None
    return parent is not None and (parent.is_isolated or (in_doubt and not parent.is_registered))


def _is_affine_counter(value: Value) -> bool:
    loop = value.block.parent if value.block else None
    if not isinstance(loop, LoopLike) or loop.dialect != "affine":
        return False
    return loop.is_parallel or value.index == 0


def _extent(dim: Operation, in_doubt: bool) -> list[Value] | None:
    """The values on which the result of a `dim` op depends, if those are known."""
    source, position = dim.operands[0], constant_int(dim.operands[1])
    if _is_top_level(source, in_doubt):
        return []
    while source.owner and source.owner.name == "memref.cast":
        source = source.owner.operands[0]
    if position is None or source.owner is None or not isinstance(source.type, RankedType):
        return None
    if not 0 <= position < source.type.rank:
        return None
    if source.type.shape[position] != DYNAMIC:
        return []
    if (field := _DYNAMIC_SIZES.get(source.owner.name)) is None:
        return None
    sizes = [size for size in getattr(source.owner, field) if isinstance(size, Value)]
    earlier = source.type.shape[:position].count(DYNAMIC)
    return sizes[earlier : earlier + 1]

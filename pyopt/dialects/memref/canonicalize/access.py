"""Loads, stores and copies."""

from pyopt.dialects.memref import AtomicRMW, Cast, Copy, Dealloc, Load, Prefetch, Store
from pyopt.dialects.shaped import ranked_source
from pyopt.ir.types import compatible_shapes, shape_of
from pyopt.rewrite import Decline, Folded, PatternSet, Revised, Rewriter, fold

patterns = PatternSet()


@fold
def access_through_cast(op: Load | Store | Prefetch | AtomicRMW | Dealloc) -> Folded:
    """load (cast %m)[%i] -> load %m[%i]"""
    if (source := ranked_source(op.memref)) is None:
        return None
    return Revised(memref=source)


@fold
def copy_through_cast(op: Copy) -> Folded:
    """copy (cast %a), %b -> copy %a, %b, and likewise for the target."""
    for position, operand in enumerate(op.operands):
        cast, other = operand.defined_by(Cast), op.operands[1 - position]
        if cast and cast.only_forgets and compatible_shapes(cast.source.type, other.type):
            return Revised(target=cast.source) if position else Revised(source=cast.source)
    return None


@patterns.add
def erase_idle_copy(op: Copy, rewriter: Rewriter) -> None:
    """copy %a, %a -> nothing, and likewise a copy of no elements."""
    if op.source is not op.target and all(0 not in shape_of(type) for type in op.operand_types):
        raise Decline("the copy may move data")
    rewriter.erase(op)

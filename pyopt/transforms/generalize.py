"""Spells out what a named linalg op leaves implicit."""

from pyopt.dialects import linalg
from pyopt.rewrite import Decline, Rewriter, pattern


@pattern
def generalize_named_op(op: linalg.StructuredOp, rewriter: Rewriter) -> linalg.Generic:
    """matmul ins(%a, %b) outs(%c) -> generic {maps, loops} ins(%a, %b) outs(%c) {body}"""
    if isinstance(op, linalg.Generic):
        raise Decline("the op is already generic")
    return as_generic(op)


def as_generic(op: linalg.StructuredOp) -> linalg.Generic:
    """The same op in generic form, in no block yet. It takes the body away from `op`."""
    body = op.region.take_blocks()
    return linalg.Generic.create(op.inputs, op.inits, op.indexing_maps, op.iterator_types, body)

"""Spells out what a named linalg op leaves implicit."""

from pyopt.dialects import linalg
from pyopt.dialects.linalg.named import NamedOp
from pyopt.dialects.linalg.primitives import Primitive
from pyopt.rewrite import Rewriter, pattern


@pattern
def generalize_named_op(op: NamedOp | Primitive, rewriter: Rewriter) -> linalg.Generic:
    """matmul ins(%a, %b) outs(%c) -> generic {maps, loops} ins(%a, %b) outs(%c) {body}"""
    return linalg.as_generic(op)

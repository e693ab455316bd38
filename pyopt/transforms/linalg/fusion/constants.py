"""A linalg op that only moves the elements of a constant is done at compile time."""

import math
from itertools import product

from pyopt.dialects import arith, linalg
from pyopt.ir.elements import DenseElementsAttr, element_bytes
from pyopt.ir.types import FloatType, IntegerType
from pyopt.rewrite import Decline, Replacement, Rewriter, housekeeping, pattern
from pyopt.transforms.linalg.fusion.control import Control


@housekeeping
@pattern
def transpose_constant(
    op: linalg.StructuredOp, rewriter: Rewriter, control: Control
) -> Replacement:
    """transpose ins(dense<[[1, 2], [3, 4]]>) -> dense<[[1, 3], [2, 4]]>"""
    source = op.operands[0]
    if not source.owner or not isinstance(constant := source.constant, DenseElementsAttr):
        raise Decline("the input is not a dense constant")
    if len(op.results) != 1 or not op.only_moves_elements:
        raise Decline("the op does more than move its input's elements")
    if not all(map.is_permutation for map in op.indexing_maps):
        raise Decline("the op does not move each element exactly once")
    type = op.result.ranked_type
    if not type.is_static or not isinstance(type.element, IntegerType | FloatType):
        raise Decline("the result is not a static tensor of integers or floats")
    control(source.owner, op)
    if constant.is_splat:
        return arith.Constant.create(constant.with_type(type))
    read, written = (map.selected_dims for map in op.indexing_maps)
    shape, width = constant.type.shape, element_bytes(type.element)
    offsets = [
        [i * width * math.prod(shape[dim + 1 :]) for i in range(shape[dim])]
        for dim in map(read.index, written)
    ]
    data = b"".join([constant.data[at : at + width] for at in map(sum, product(*offsets))])
    return arith.Constant.create(DenseElementsAttr(type, data))

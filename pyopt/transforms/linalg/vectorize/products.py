"""A named product as one `vector.contract`, with each operand read as it lies."""

from collections.abc import Sequence

from pyopt.dialects import arith, linalg, vector
from pyopt.dialects.vector.builders import zeros
from pyopt.ir import Value
from pyopt.rewrite import Decline, Rewriter
from pyopt.transforms.linalg.vectorize.lanes import Lanes
from pyopt.transforms.linalg.vectorize.options import Options
from pyopt.transforms.linalg.vectorize.transfers import read_all, require_number, write_all

_ImpliedByContract = arith.ExtF | arith.ExtSI | arith.AddF | arith.AddI | arith.MulF | arith.MulI


def vectorize_product(
    op: linalg.StructuredOp, rewriter: Rewriter, options: Options
) -> Sequence[Value]:
    extents, maps = options.covering(op.static_loop_sizes), op.indexing_maps
    require_number(op.yielded[0].type)
    if len(maps[0].used_dims | maps[1].used_dims) != op.num_loops:
        raise Decline("both factors are broadcast along one loop")
    if not all(isinstance(inner, _ImpliedByContract) for inner in op.body.without_terminator()):
        raise Decline("vector.contract cannot convert the factors as this op does")
    if not all(map.results for map in maps) or op.is_all_parallel:
        raise Decline("an operand is a single element, or nothing is summed")

    lanes, operands = Lanes(rewriter, op, extents, options.sizes_match), []
    for operand, map in zip(op.operands, maps, strict=True):
        type = lanes.type(operand.ranked_type.element, map.selected_dims)
        padding = zeros(rewriter, type.element)
        operands.append(read_all(rewriter, operand, type, padding, masked=True))
    lhs, rhs, acc = operands
    [product] = lanes.masked(vector.Contract.create(lhs, rhs, acc, maps, op.iterator_types))
    return write_all(rewriter, product, op.inits[0], masked=True)

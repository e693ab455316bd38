"""The part that each loop of a structured op plays, by its maps and iterator types alone.

A loop that fits no part, such as one that occurs twice in a map, is in none of the lists.
"""

from typing import NamedTuple

from pyopt.analysis.contractions import ContractionLoops
from pyopt.analysis.reductions import reduction_loops
from pyopt.dialects import affine, linalg, tensor
from pyopt.ir import AffineMap, Operation
from pyopt.ir.traits import elementwise
from pyopt.ir.types import FloatType, IndexType, IntegerType


def _lone_loops(map: AffineMap) -> set[int]:
    """The loops that are a whole result of the map, and occur in no other result."""
    uses = [loop for index in map.results for loop in index.dims]
    return {loop for loop in map.dim_positions if loop is not None and uses.count(loop) == 1}


def product_loops(op: linalg.StructuredOp) -> ContractionLoops | None:
    """The matrix products among the op's loops. A convolution's windows are no part of them."""
    if (len(op.inputs), len(op.inits)) != (2, 1):
        return None
    reduced = set(reduction_loops(op))
    a, b, c = map(_lone_loops, op.indexing_maps)
    c -= reduced
    return ContractionLoops(*map(sorted, (a & b & c, (a & c) - b, (b & c) - a, a & b & reduced)))


class ConvolutionLoops(NamedTuple):
    batch: list[int]
    pixels: list[int]
    output_channels: list[int]
    window: list[int]
    input_channels: list[int]
    depthwise_channels: list[int]
    strides: list[int]  # for each of the pixels' loops
    dilations: list[int]  # for each of the window's


def convolution_loops(op: linalg.StructuredOp) -> ConvolutionLoops | None:
    """None unless the first input is indexed by a pixel plus a place in a window."""
    if (len(op.inputs), len(op.inits)) != (2, 1):
        return None
    reduced = set(reduction_loops(op))
    image, filter, output = map(_lone_loops, op.indexing_maps)
    output -= reduced
    sums = (each for each in op.indexing_maps[0].results if len(each.dims) == 2)
    index_of = {loop: index for index in sums for loop in index.dims}
    pixels, window = (sorted(index_of.keys() & each) for each in (output, filter & reduced))
    if not pixels:
        return None

    return ConvolutionLoops(
        sorted((image & output) - filter),
        pixels,
        sorted((filter & output) - image),
        window,
        sorted(image & filter & reduced),
        sorted(image & filter & output),
        [index_of[loop].coefficient(loop) for loop in pixels],
        [index_of[loop].coefficient(loop) for loop in window],
    )


def is_elementwise(op: linalg.StructuredOp) -> bool:
    """Whether each iteration computes an element of each output, by arithmetic on scalars."""
    return (
        op.is_all_parallel
        and all(map.is_projected_permutation_with_zeros for map in op.indexing_maps)
        and all(map.is_permutation for map in op.init_maps)
        and all(map(_is_scalar_arithmetic, op.body.without_terminator()))
    )


def _is_scalar_arithmetic(op: Operation) -> bool:
    is_index = isinstance(op, linalg.Index | affine.Apply | tensor.Extract)
    is_known = is_index or elementwise in op.traits or op.constant_value is not None
    return is_known and all(
        isinstance(t, IntegerType | IndexType | FloatType) for t in op.result_types
    )

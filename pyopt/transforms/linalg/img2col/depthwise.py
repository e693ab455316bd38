"""Upstream's own form for an NHWC depthwise convolution of one image: a batch of matrix-vector
products, one for each channel.
"""

from collections.abc import Sequence

from pyopt.dialects import linalg, tensor
from pyopt.ir import AffineMap, Operation, Value
from pyopt.ir.affine import Dim
from pyopt.ir.permutations import inverted
from pyopt.ir.types import ComplexType, encoding_of
from pyopt.rewrite import Builder
from pyopt.transforms.linalg.img2col.gather import copy_through


def has_matvec_form(op: linalg.Convolution) -> bool:
    """With more images there would be more matrices than filter vectors.

    Nor does `batch_matvec` verify if it has to convert its operands to a complex type.
    """
    if not isinstance(op, linalg.DepthwiseConv2DNhwcHwc):
        return False
    image, filter, output = types = [operand.ranked_type for operand in op.operands]
    converts = not image.element is filter.element is output.element
    return (
        all(type.is_static for type in types)
        and output.shape[0] == 1
        and encoding_of(output) is None
        and not (converts and isinstance(output.element, ComplexType))
    )


def rewrite_as_matvec(op: linalg.Convolution, builder: Builder) -> tuple[Operation, Operation]:
    """The op that gathers the windows, and the one that gives the result."""
    image = _transpose(builder, op.operands[0], [0, 3, 1, 2]).result
    filter = _transpose(builder, op.operands[1], [2, 0, 1]).result
    init = _transpose(builder, op.operands[2], [0, 3, 1, 2]).result

    n, c, oh, ow, kh, kw = map(Dim, range(6))
    _, row, column, _ = op.indexing_maps[0].substitute([n, oh, ow, c, kh, kw], (), 6, 0).results
    shape = init.ranked_type.shape + filter.ranked_type.shape[1:]
    gather = copy_through(builder, image, AffineMap.of(6, [n, c, row, column]), shape)

    pairs = [[0, 1], [2, 3], [4, 5]]
    matrices = builder.emit(tensor.CollapseShape.create(gather.result, pairs))
    vectors = builder.emit(tensor.CollapseShape.create(filter, [[0], [1, 2]]))
    sums = builder.emit(tensor.CollapseShape.create(init, pairs[:2]))
    products = builder.emit(linalg.BatchMatvec.create([matrices, vectors], [sums]))
    planes = builder.emit(tensor.ExpandShape.create(products, pairs[:2], init.type))
    return gather, _transpose(builder, planes, [0, 2, 3, 1])


def _transpose(builder: Builder, value: Value, order: Sequence[int]) -> Operation:
    shape = [value.ranked_type.shape[dim] for dim in order]
    read_map = AffineMap.selecting(len(order), inverted(order))
    return copy_through(builder, value, read_map, shape)

"""Chooses the way to vectorize an op."""

from collections.abc import Sequence

from pyopt.dialects import linalg, tensor
from pyopt.ir import Value
from pyopt.rewrite import Rewriter, pattern
from pyopt.transforms.linalg.vectorize import copies
from pyopt.transforms.linalg.vectorize.options import Options
from pyopt.transforms.linalg.vectorize.products import vectorize_product
from pyopt.transforms.linalg.vectorize.structured import vectorize_structured
from pyopt.transforms.linalg.vectorize.windows import vectorize_window

Vectorizable = linalg.StructuredOp | linalg.Pack | linalg.UnPack | tensor.Pad | tensor.InsertSlice


@pattern
def vectorize(op: Vectorizable, rewriter: Rewriter, options: Options) -> Sequence[Value]:
    """%r = linalg.add ins(%a, %b) outs(%c)
    ->
    %0 = arith.addf (vector.transfer_read %a), (vector.transfer_read %b)
    %r = vector.transfer_write %0, %c
    """
    match op:
        case tensor.Pad():
            return copies.vectorize_pad(op, rewriter, options)
        case tensor.InsertSlice():
            return copies.vectorize_insertion(op, rewriter, options)
        case linalg.Pack():
            return copies.vectorize_pack(op, rewriter, options)
        case linalg.UnPack():
            return copies.vectorize_unpack(op, rewriter, options)
        case linalg.Contraction() if options.as_contraction and len(op.inputs) == 2:
            return vectorize_product(op, rewriter, options)
    if any(len(at.dims) > 1 for map in op.indexing_maps for at in map.results):
        return vectorize_window(op, rewriter, options)
    return vectorize_structured(op, rewriter, options)

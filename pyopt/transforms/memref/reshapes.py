"""Expands the reshape whose sizes are in memory."""

from pyopt.dialects import arith, memref
from pyopt.ir import DYNAMIC, Mixed
from pyopt.ir.types import MemRefType, index
from pyopt.rewrite import Decline, Replacement, Rewriter, pattern


@pattern
def reinterpret_reshape(op: memref.Reshape, rewriter: Rewriter) -> Replacement:
    """reshape %m(%shape) -> reinterpret_cast %m to sizes: [load %shape[0], ...], strides: ..."""
    if not isinstance(type := op.result.type, MemRefType):
        raise Decline("the result has no rank")
    sizes: list[Mixed] = []
    strides: list[Mixed] = []
    stride: Mixed = 1
    for dim in reversed(range(type.rank)):
        if (known := type.shape[dim]) == DYNAMIC:
            size = rewriter.emit(memref.Load.create(op.shape, [rewriter.constant(dim)]))
            if size.type is not index:
                size = rewriter.emit(arith.IndexCast.create(size, index))
        else:
            size = rewriter.constant(known)
        sizes.insert(0, size if known == DYNAMIC else known)
        strides.insert(0, stride)
        if isinstance(stride, int) and known != DYNAMIC:
            stride *= known
        elif dim:
            stride = rewriter.emit(arith.MulI.create(rewriter.as_value(stride), size))
    return memref.ReinterpretCast.build(
        source=op.source, offsets=[0], sizes=sizes, strides=strides, result=type
    )

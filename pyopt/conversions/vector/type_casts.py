"""A `vector.type_cast` between scalars and vectors, which a machine may lay out differently."""

from pyopt.dialects import memref, vector
from pyopt.ir import Operation
from pyopt.ir.data_layout import bit_width, row_bits
from pyopt.ir.types import VectorType
from pyopt.rewrite import Decline, NoMatch, Rewriter, pattern, producer


def keeps_layout(op: vector.TypeCast) -> bool:
    """A vector's rows are padded to a power of two, and its narrow elements share bytes."""
    elements = (each.ranked_type.element for each in (op.source, op.result))
    vectors = [each for each in elements if isinstance(each, VectorType)]
    if len(vectors) != 1:
        return True
    return bit_width(vectors[0].element) >= 8 and row_bits(vectors[0]).bit_count() == 1


@pattern
def access_through_type_cast(op: memref.Load | memref.Store, rewriter: Rewriter) -> Operation:
    """memref.load (vector.type_cast %m : memref<2x3xi32>)[] -> vector.load %m[0, 0]"""
    cast = producer(op.memref, vector.TypeCast)
    source, type = cast.source, cast.result.ranked_type.element
    if isinstance(source.ranked_type.element, VectorType) or not isinstance(type, VectorType):
        raise NoMatch("the cast does not make vectors of scalars")
    allocation = source.defined_by(memref.Allocation)
    if keeps_layout(cast) and allocation and 8 * (allocation.alignment or 0) >= row_bits(type):
        raise Decline("the buffer is laid out and aligned as the vectors are")
    indices = [*op.indices, *[rewriter.constant(0)] * type.rank]
    if isinstance(op, memref.Load):
        return vector.Load.create(type, source, indices)
    return vector.Store.create(op.value, source, indices)

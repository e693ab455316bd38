"""The check of a gather or a scatter, whose indices are data, and so cannot be reasoned about."""

from pyopt.dialects import cf, shaped, vector
from pyopt.dialects.scalar import Scalar
from pyopt.ir import Value
from pyopt.ir.types import TensorType, VectorType, i1, index
from pyopt.rewrite import Builder


def check_offsets(op: vector.Gather | vector.Scatter) -> bool:
    """Asserts that each active lane lies within the tensor. False if it adds nothing."""
    type, outer = op.vector_type, op.masking_op if isinstance(op, vector.Gather) else None
    anchor, message = outer or op, f"'{op.name}' is out of bounds"
    is_checked = isinstance(anchor.previous, cf.Assert) and anchor.previous.message == message
    if is_checked or type.scalable or not isinstance(op.base.type, TensorType):
        return False
    b = Builder.at(anchor)

    def in_each_lane(number: Scalar) -> Value:
        return b.emit(vector.Broadcast.create(number.value, type.with_element(index)))

    start, count = Scalar.constant(b, 0, index), Scalar.constant(b, 1, index)
    sizes = map(b.as_value, shaped.sizes_of(b, op.base))
    for position, size in zip(op.indices, sizes, strict=True):
        start, count = start * size + position, count * size
    places = Scalar(b, op.offsets).cast(index) + in_each_lane(start)
    fits = places.unsigned < in_each_lane(count)
    for mask in filter(None, (op.mask, outer.mask if outer else None)):
        fits = Scalar(b, mask).select(fits, 1)
    row = b.emit_folded(vector.ShapeCast.create(fits.value, VectorType((type.size,), i1)))
    b.insert(cf.Assert.create(b.emit(vector.Reduction.create("and", row)), message))
    return True

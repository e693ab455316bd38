"""How an op gets at an input: through an indexing map where one can say it, else from its body."""

from collections.abc import Mapping

from pyopt.builders.nest import Nest
from pyopt.builders.operands import Access, Shaped, measure
from pyopt.dialects import arith, memref, tensor
from pyopt.dialects.scalar import Scalar
from pyopt.ir import DYNAMIC, Value
from pyopt.ir.affine import Dim
from pyopt.ir.types import TensorType
from pyopt.rewrite import Builder


def through_map(nest: Nest, access: Access) -> Access | None:
    """The access with no symbols and no padding left, or None if a map cannot express it."""
    source = access.source
    indices = [nest.resolve(index) for index in access.indices]
    if any(index.symbols for index in indices):
        return None
    if access.padding is None:
        nest.require_inside(access)
        return Access(source, indices)
    low, high = [0] * len(indices), [0] * len(indices)
    for dimension, (index, size) in enumerate(zip(indices, access.shape, strict=True)):
        if isinstance(access.indices[dimension], Dim):
            continue
        first, last, is_exact = nest.reach(index)
        if not is_exact or size == DYNAMIC:
            return None
        low[dimension], high[dimension] = max(0, -first), max(0, last + 1 - size)
        indices[dimension] += low[dimension]
        if isinstance(indices[dimension], Dim) and last + 1 < size:
            return None  # a loop that stands alone in a map must cover the whole dimension
    if not any(low + high):
        return Access(source, indices)
    if not isinstance(source.value.type, TensorType):
        return None
    padding = Scalar.constant(nest.builder, access.padding, source.element).value
    padded = nest.builder.emit(tensor.Pad.create(source.value, low, high, padding))
    return Access(Shaped(source.builder, padded), indices)


def in_body(nest: Nest, body: Builder, access: Access, counters: Mapping[int, Value]) -> Value:
    """The element. Where an index falls outside, it reads at 0 and then chooses the padding."""
    assert access.padding is not None
    source, positions, checks = access.source, [], []
    for dimension, index in enumerate(access.indices):
        position = body.as_value(nest.apply(body, nest.resolve(index), counters))
        if not isinstance(index, Dim):
            size = nest.builder.as_value(measure(nest.builder, source.value, dimension))
            # As an unsigned number, a negative index is too large.
            checks.append(body.emit(arith.CmpI.create("ult", position, size)))
            position = body.emit(arith.Select.create(checks[-1], position, body.constant(0)))
        positions.append(position)
    read = tensor.Extract if isinstance(source.value.type, TensorType) else memref.Load
    element = body.emit(read.create(source.value, positions))
    padding = Scalar.constant(body, access.padding, source.element).value
    for is_inside in checks:
        element = body.emit(arith.Select.create(is_inside, element, padding))
    return element

"""The arrays that attributes stand for, and the way back."""

import numpy as np
from numpy.typing import ArrayLike

from pyopt.ir import Attribute, Type
from pyopt.ir.attributes import ArrayAttr, FloatAttr, IntegerAttr
from pyopt.ir.elements import (
    DenseElementsAttr,
    DenseResourceAttr,
    ElementsAttr,
    SparseElementsAttr,
    element_bytes,
)
from pyopt.ir.types import ComplexType, RankedType, TensorType, VectorType, shape_of
from pyopt.runtime.arguments import checked_array
from pyopt.runtime.arrays import Array, Draft, check_holdable
from pyopt.runtime.dtypes import Data, dtype_of, element_of, from_bits, to_bits
from pyopt.runtime.errors import BadInput, CannotRun


def to_numpy(value: ElementsAttr) -> Data:
    """The elements of a dense, sparse or resource attribute, as an array that cannot be written."""
    return np.broadcast_to(constant(value, value.type).data, value.type.shape)


def from_numpy(array: ArrayLike, element: Type | None = None) -> DenseElementsAttr:
    """A dense attribute of tensor type. Floats are rounded to `element`, and integers must fit."""
    data = np.asarray(array)
    type = TensorType(data.shape, element or element_of(data.dtype))
    try:
        data = checked_array(data, type)
    except BadInput as error:
        raise ValueError(f"cannot make a '{type}': {error}") from None
    return dense_attribute(data, type.element)


def dense_attribute(data: Data, element: Type) -> DenseElementsAttr:
    """Of an array that has the element type's dtype."""
    raw = data if isinstance(element, ComplexType) else to_bits(data, element)
    return DenseElementsAttr.from_bytes(TensorType(data.shape, element), raw.tobytes())


def constant(value: Attribute, type: Type) -> Array:
    """A splat stays one element, broadcast."""
    if isinstance(type, VectorType) and type.scalable:
        raise CannotRun("scalable vectors are not supported")
    check_holdable(shape_of(type))
    match value:
        case IntegerAttr():
            return Array(np.asarray(value.value, dtype_of(type)))
        case FloatAttr():
            return Array(from_bits(np.asarray(value.bits), type))
        case ArrayAttr(items=(FloatAttr() as real, FloatAttr() as imaginary)):
            return Array(np.asarray(complex(real.value, imaginary.value), dtype_of(type)))
        case DenseElementsAttr(is_splat=True):
            element = _decode(value.data, value.type.element)
            return Array(element.reshape(())).broadcast(value.type.shape)
        case DenseElementsAttr():
            return Array(_decode(value.data, value.type.element).reshape(value.type.shape))
        case DenseResourceAttr():
            return _weights(value)
        case SparseElementsAttr(values=DenseElementsAttr() as values):
            return _scatter(value.indices, values, value.type)
    raise CannotRun("constants of this kind are not supported")


def _decode(raw: bytes | memoryview, element: Type) -> Data:
    dtype, size = dtype_of(element), element_bytes(element)
    if isinstance(element, ComplexType):
        return np.frombuffer(raw, dtype)
    if size in (1, 2, 4, 8):
        return from_bits(np.frombuffer(raw, f"<u{size}"), element)
    numbers = [int.from_bytes(raw[at : at + size], "little") for at in range(0, len(raw), size)]
    return from_bits(np.array(numbers, object), element)


def _weights(value: DenseResourceAttr) -> Array:
    name, type = value.resource.name, value.type
    if (raw := value.resource.decode()) is None:
        raise CannotRun(f"the file leaves out the data of the resource '{name}'")
    if len(raw) != type.size * dtype_of(type.element).itemsize:
        raise CannotRun(f"the resource '{name}' has {len(raw)} bytes, which do not make a '{type}'")
    return Array(_decode(raw, type.element).reshape(type.shape))


def _scatter(indices: DenseElementsAttr, values: DenseElementsAttr, type: RankedType) -> Array:
    dense = Draft(Array(np.zeros(type.shape, dtype_of(type.element))))
    if indices.type.size:
        positions = constant(indices, indices.type).data.reshape(-1, type.rank)
        dense[tuple(positions.T)] = constant(values, values.type)
    return dense.finish()

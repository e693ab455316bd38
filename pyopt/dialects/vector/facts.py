"""What folds and patterns ask of a vector: whether it is constant, and whether it repeats."""

from collections.abc import Iterable

from pyopt.dialects import vector
from pyopt.dialects.vector import ConstantMask, CreateMask, vector_type
from pyopt.ir import Attribute, Type, Value
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import VectorType, shape_of
from pyopt.ir.values import constant_int
from pyopt.rewrite import NoMatch

LARGEST_COPIED = 256
"""Elements in a constant that a fold may copy although something else uses it too."""


def dense(value: Value) -> DenseElementsAttr | None:
    constant = value.constant
    return constant if isinstance(constant, DenseElementsAttr) else None


def picked(source: DenseElementsAttr, offsets: Iterable[int], type: Type) -> Attribute:
    """A constant of this type, which may be a scalar, from the elements at row-major offsets."""
    if not isinstance(type, VectorType):
        return source.element(0 if source.is_splat else next(iter(offsets)))
    if source.is_splat:
        return source.with_type(type)
    every = source.elements()
    return DenseElementsAttr.of(type, [every[offset] for offset in offsets])


def splat_source(*values: Value) -> Value:
    """The one scalar that all these vectors are broadcasts of. Declines if there is none."""
    broadcasts = [value.defined_by(vector.Broadcast) for value in values]
    sources = {each.source if each else None for each in broadcasts}
    source = sources.pop()
    if sources or source is None or isinstance(source.type, VectorType):
        raise NoMatch("it does not work on copies of one scalar")
    return source


def broadcast_source(value: Value) -> Value | None:
    """What a broadcast repeats. A shape cast that only adds leading dimensions is one too."""
    if broadcast := value.defined_by(vector.Broadcast):
        return broadcast.source
    cast = value.defined_by(vector.ShapeCast)
    return cast.source if cast and ends_with(value.type, cast.source.type) else None


def ends_with(longer: Type, shorter: Type) -> bool:
    """Whether the second type's shape is the last dimensions of the first's."""
    whole, end = shape_of(longer), shape_of(shorter)
    return len(end) <= len(whole) and whole[len(whole) - len(end) :] == end


def keeps_order(op: vector.Transpose) -> bool:
    """Whether it moves only dimensions of size 1."""
    type = vector_type(op.source)
    moved = [dim for dim in op.permutation if type.shape[dim] != 1 or dim in type.scalable]
    return moved == sorted(moved)


def uniform_lanes(mask: Value) -> bool | None:
    """True if every lane is known to be on, and False if every one is off."""
    if constant := dense(mask):
        return bool(constant.numbers()[0]) if constant.is_splat else None
    if box := mask.defined_by(ConstantMask):
        if tuple(box.sizes) == (vector_type(mask).shape or (1,)):
            return True
        return False if 0 in box.sizes else None
    sizes = map(constant_int, mask.owner.operands) if isinstance(mask.owner, CreateMask) else ()
    return False if any(size is not None and size <= 0 for size in sizes) else None

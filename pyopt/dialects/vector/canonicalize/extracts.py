"""An extraction looks through whatever only moved or repeated the elements."""

from collections.abc import Sequence

from pyopt.dialects import vector
from pyopt.dialects.ub import POISON
from pyopt.dialects.vector import POISON_INDEX, Extract, vector_type
from pyopt.dialects.vector.creation import broadcast_problem
from pyopt.dialects.vector.facts import broadcast_source, dense, ends_with, picked
from pyopt.dialects.vector.positions import is_known_position, offset_of, position_of
from pyopt.ir import Mixed, Value
from pyopt.ir.types import VectorType, shape_of
from pyopt.ir.values import constant_int
from pyopt.rewrite import (
    Decline,
    Folded,
    NoMatch,
    PatternSet,
    Replacement,
    Revised,
    Rewriter,
    fold,
    producer,
)

patterns = PatternSet()


def _from(source: Value, position: Sequence[Mixed]) -> Folded:
    """The same op, extracting from elsewhere."""
    return Revised(source=source, position=position)


def _wraps_element(op: Extract) -> bool:
    """Whether it gives one element as a vector of one, whose dimension the source lacks."""
    is_element = len(op.position) == vector_type(op.source).rank
    return is_element and isinstance(op.result.type, VectorType)


@fold
def extract_whole(op: Extract) -> Folded:
    return op.source if op.source.type is op.result.type else None


@fold
def extract_from_poison(op: Extract) -> Folded:
    return POISON if op.source.constant is POISON else None


@fold
def constant_position(op: Extract | vector.Insert) -> Folded:
    """%v[%c1] -> %v[1]. An index that is out of bounds is valid only as an operand."""
    shape = vector_type(op.source if isinstance(op, Extract) else op.dest).shape
    known = [constant_int(index) for index in op.position]
    position = [
        index if number is None or not POISON_INDEX <= number < size else number
        for index, number, size in zip(op.position, known, shape, strict=False)
    ]
    return None if position == op.position else Revised(position=position)


@fold
def poison_position(op: Extract | vector.Insert) -> Folded:
    return POISON if POISON_INDEX in op.static_position else None


@fold
def extract_from_constant(op: Extract) -> Folded:
    constant, type = dense(op.source), vector_type(op.source)
    if constant is None or not (constant.is_splat or (op.is_static and not type.scalable)):
        return None
    start = offset_of(op.static_position, type.shape)
    return picked(constant, range(start, start + _count(op.result)), op.result.type)


@fold
def extract_twice(op: Extract) -> Folded:
    """%v[i][j] -> %v[i, j]"""
    inner = op.source.defined_by(Extract)
    if not inner or not op.is_static or not inner.is_static or _wraps_element(inner):
        return None
    return _from(inner.source, [*inner.position, *op.position])


@fold
def extract_past_inserts(op: Extract) -> Folded:
    """Follows the position back through transposes, and through inserts that miss it."""
    if not op.is_static or _wraps_element(op):
        return None
    # Numbers below POISON_INDEX stand for the dimensions that the result keeps.
    whole = [-2 - dim for dim in range(len(shape_of(op.result.type)))]
    source, place = op.source, [*op.static_position, *whole]
    while True:
        if transpose := source.defined_by(vector.Transpose):
            place = [place[transpose.permutation.index(dim)] for dim in range(len(place))]
            source = transpose.source
            continue
        if not (insert := source.defined_by(vector.Insert)):
            break
        if not is_known_position(written := list(insert.static_position)):
            return None
        if place[: len(written)] == written:
            source, place = insert.value, place[len(written) :]
            break
        if all(a == b or a < 0 for a, b in zip(place, written, strict=False)):
            return None
        source = insert.dest
    split = len(place) - len(whole)
    if source is op.source or place[split:] != whole:
        return None
    return source if source.type is op.result.type else _from(source, place[:split])


@fold
def extract_from_broadcast(op: Extract) -> Folded:
    """(broadcast %v)[i, j] -> %v[j]"""
    if (source := broadcast_source(op.source)) is None or source.type is op.result.type:
        return source
    if not isinstance(source.type, VectorType) or not ends_with(source.type, op.result.type):
        return None
    position = op.position[vector_type(op.source).rank - source.type.rank :]
    return _from(
        source, [0 if n == 1 else i for i, n in zip(position, source.type.shape, strict=False)]
    )


@fold
def extract_from_shuffle(op: Extract) -> Folded:
    shuffle = op.source.defined_by(vector.Shuffle)
    if not shuffle or not op.is_static or vector_type(shuffle.lhs).rank != 1:
        return None
    index, count = shuffle.mask[op.static_position[0]], _count(shuffle.lhs)
    return _from(shuffle.lhs, [index]) if index < count else _from(shuffle.rhs, [index - count])


@fold
def extract_from_shape_cast(op: Extract) -> Folded:
    cast = op.source.defined_by(vector.ShapeCast)
    if not cast or not op.is_static or not ends_with(cast.source.type, op.result.type):
        return None
    old, new = vector_type(cast.source), vector_type(op.source)
    if old.scalable or new.scalable:
        return None
    position = position_of(offset_of(op.static_position, new.shape), old.shape)
    return _from(cast.source, position[: old.rank - len(shape_of(op.result.type))])


@fold
def extract_from_slice(op: Extract) -> Folded:
    slice = op.source.defined_by(vector.ExtractStridedSlice)
    if not slice or not op.is_static or not ends_with(slice.source.type, op.result.type):
        return None
    offsets = [*slice.offsets, *[0] * len(op.position)]
    return _from(slice.source, [a + b for a, b in zip(op.static_position, offsets, strict=False)])


@fold
def extract_from_inserted_slice(op: Extract) -> Folded:
    source = op.source
    while op.is_static and (insert := source.defined_by(vector.InsertStridedSlice)):
        shape = vector_type(insert.value).shape
        added = len(insert.offsets) - len(shape)
        inner = [a - b for a, b in zip(op.static_position, insert.offsets, strict=False)]
        if len(inner) < added:
            return None
        if all(0 <= index < size for index, size in zip(inner, (1,) * added + shape, strict=False)):
            is_whole = ends_with(insert.value.type, op.result.type)
            return _from(insert.value, inner[added:]) if is_whole else None
        source = insert.dest
    return None


@fold
def extract_listed_element(op: Extract) -> Folded:
    listed = op.source.defined_by(vector.FromElements)
    if not listed or not op.is_static or isinstance(op.result.type, VectorType):
        return None
    return listed.operands[offset_of(op.static_position, vector_type(op.source).shape)]


@patterns.add
def broadcast_less(op: Extract, rewriter: Rewriter) -> Replacement:
    """(broadcast %x : 4x8)[i] -> broadcast %x : 8"""
    source, type = broadcast_source(op.source), op.result.type
    if source is None or not isinstance(type, VectorType):
        raise NoMatch("it takes no vector from a broadcast")
    if broadcast_problem(source.type, type):
        raise Decline("the source of the broadcast does not fit the result")
    return vector.Broadcast.create(source, type)


@patterns.add
def extract_all_of_shape_cast(op: Extract, rewriter: Rewriter) -> Replacement:
    """(shape_cast %v : 1x4)[0] -> shape_cast %v : 4"""
    source = producer(op.source, vector.ShapeCast).source
    if not isinstance(op.result.type, VectorType) or _count(op.result) != _count(source):
        raise Decline("it takes only a part")
    return vector.ShapeCast.create(source, op.result.type)


@patterns.add
def extract_listed_elements(op: Extract, rewriter: Rewriter) -> Replacement:
    """(from_elements %a, %b, %c, %d : 2x2)[1] -> from_elements %c, %d"""
    listed = producer(op.source, vector.FromElements).operands
    if not is_known_position(op.static_position) or not isinstance(op.result.type, VectorType):
        raise Decline("it takes no vector from a known position")
    start = offset_of(op.static_position, vector_type(op.source).shape)
    return vector.FromElements.create(listed[start : start + _count(op.result)], op.result.type)


def _count(value: Value) -> int:
    return value.type.size if isinstance(value.type, VectorType) else 1

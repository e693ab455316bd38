"""Insertions that are constant, are overwritten, or make up a whole vector."""

import math

from pyopt.dialects import vector
from pyopt.dialects.vector import Insert, vector_type
from pyopt.dialects.vector.facts import LARGEST_COPIED, dense, splat_source
from pyopt.dialects.vector.positions import is_known_position, offset_of
from pyopt.ir import Value
from pyopt.ir.attributes import FloatAttr, IntegerAttr
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import VectorType, shape_of
from pyopt.rewrite import Decline, Folded, NoMatch, PatternSet, Replacement, Revised, Rewriter, fold

patterns = PatternSet()


@fold
def insert_whole(op: Insert | vector.InsertStridedSlice) -> Folded:
    return op.value if op.value.type is op.dest.type else None


@fold
def insert_into_constant(op: Insert) -> Folded:
    dest, value, type = dense(op.dest), op.value.constant, vector_type(op.dest)
    if not dest or not isinstance(value, DenseElementsAttr | IntegerAttr | FloatAttr):
        return None
    is_costly = type.size > LARGEST_COPIED and not op.result.has_one_use
    if not is_known_position(op.static_position) or type.scalable or is_costly:
        return None
    elements, start = dest.elements(), offset_of(op.static_position, type.shape)
    written = value.elements() if isinstance(value, DenseElementsAttr) else [value]
    elements[start : start + len(written)] = written
    return DenseElementsAttr.of(type, elements)


@fold
def overwrite_insert(op: Insert) -> Folded:
    """insert %b, (insert %a, %v[i])[i] -> insert %b, %v[i]"""
    earlier = op.dest.defined_by(Insert)
    return Revised(dest=earlier.dest) if earlier and earlier.position == op.position else None


@patterns.add
def insert_all_elements(op: Insert, rewriter: Rewriter) -> Replacement:
    """insert %v : 4, %w[0] : 1x4 -> broadcast %v"""
    if not isinstance(op.value.type, VectorType) or op.value.type.size != vector_type(op.dest).size:
        raise NoMatch("it replaces only a part")
    return vector.Broadcast.create(op.value, op.result.type)


@patterns.add
def insert_into_same_splat(op: Insert, rewriter: Rewriter) -> Replacement:
    """insert (broadcast %x), (broadcast %x)[i] -> broadcast %x"""
    return vector.Broadcast.create(splat_source(op.value, op.dest), op.result.type)


@patterns.add
def inserts_to_list(op: Insert, rewriter: Rewriter) -> Replacement:
    """insert %b, (insert %a, %v[0])[1] : 2 -> from_elements %a, %b"""
    type = vector_type(op.result)
    if type.scalable or any(
        isinstance(user, Insert) and user.dest is op.result for user in op.result.users
    ):
        raise NoMatch("it is not the last of its chain")
    chain = [op]
    while (earlier := chain[-1].dest.defined_by(Insert)) and earlier is not op:
        if not earlier.result.has_one_use:
            raise Decline("a step of the chain is used elsewhere")
        chain.append(earlier)
    if not all(is_known_position(each.static_position) for each in chain):
        raise Decline("a position is not known")
    parts: list[tuple[int, Value]] = []
    written: set[int] = set()
    for each in chain:
        if len(written) < type.size:
            parts.append((start := offset_of(each.static_position, type.shape), each.value))
            written.update(range(start, start + math.prod(shape_of(each.value.type))))
    if len(written) < type.size:
        raise Decline("some elements stay as they were")
    elements: dict[int, Value] = {}
    for start, value in reversed(parts):
        is_vector = isinstance(value.type, VectorType)
        scalars = rewriter.insert(vector.ToElements.create(value)).results if is_vector else [value]
        elements.update(enumerate(scalars, start))
    return vector.FromElements.create([elements[offset] for offset in range(type.size)], type)

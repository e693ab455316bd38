"""Making vectors, and moving their elements about."""

from collections.abc import Sequence

from pyopt.conversions.llvm.elementwise import one_to_one
from pyopt.conversions.llvm.lowering import Lowering
from pyopt.dialects import llvm, vector
from pyopt.dialects.vector.builders import interleaving
from pyopt.dialects.vector.common import part_type
from pyopt.dialects.vector.guards import require_fixed
from pyopt.dialects.vector.positions import positions
from pyopt.ir import Mixed, Type, Value
from pyopt.ir.types import VectorType, i32, i64
from pyopt.ir.values import constant_int
from pyopt.rewrite import Decline, PatternSet

patterns = PatternSet()


@patterns.add
def lower_broadcast(op: vector.Broadcast, b: Lowering) -> Value:
    """Of a scalar: it goes into the first lane, which a shuffle copies to the others."""
    if isinstance(op.source.type, VectorType):
        raise Decline("the source is a vector")
    type = vector.vector_type(op.result)
    whole_type, scalar = b.type(type), b.value(op.source)
    if type.rank <= 1:
        return splat(b, scalar, whole_type)
    whole, row_type = b.poison(whole_type), b.type(part_type(type, type.rank - 1))
    first = _with_lane(b, b.poison(row_type), scalar, b.number(0, i32))
    row = _shuffle(b, first, first, [0] * type.shape[-1])
    for position in positions(type.shape[:-1]):
        whole = b.with_member(whole, row, *position)
    return whole


def splat(b: Lowering, scalar: Value, type: Type) -> Value:
    blank = b.poison(type)
    first = _with_lane(b, blank, scalar, b.number(0, i32))
    lanes = blank.ranked_type.size
    return _shuffle(b, first, blank, [0] * lanes) if lanes > 1 else first


@patterns.add
def lower_extract(op: vector.Extract, b: Lowering) -> Value:
    """`extractvalue` finds the row, and `extractelement` the lane."""
    rows, lane = _split(op.position, vector.vector_type(op.source))
    type, part = b.type(op.result.type), b.value(op.source)
    if vector.POISON_INDEX in (*rows, lane):
        return b.poison(type)
    part = b.member(part, *rows) if rows else part
    if lane is None:
        return part
    element = _lane(b, part, _lane_index(b, lane))
    return element if element.type is type else splat(b, element, type)


@patterns.add
def lower_insert(op: vector.Insert, b: Lowering) -> Value:
    """`insertelement` changes the lane, and `insertvalue` the row."""
    type = vector.vector_type(op.dest)
    rows, lane = _split(op.position, type)
    if op.value.type is not part_type(type, len(op.position)):
        raise Decline("the value does not have the shape of its place")
    part, whole = b.values([op.value, op.dest])
    if vector.POISON_INDEX in (*rows, lane):
        return b.poison(whole.type)
    if lane is not None:
        row = b.member(whole, *rows) if rows else whole
        part = _with_lane(b, row, part, _lane_index(b, lane))
    return b.with_member(whole, part, *rows) if rows else part


@patterns.add
def lower_from_elements(op: vector.FromElements, b: Lowering) -> Value:
    """One `insertelement` after another."""
    type, elements = _row(op.result), b.values(op.elements)
    row = b.poison(b.type(type))
    for lane, element in enumerate(elements):
        row = _with_lane(b, row, element, b.number(lane, i64))
    return row


@patterns.add
def lower_to_elements(op: vector.ToElements, b: Lowering) -> None:
    """An `extractelement` for each result that is used."""
    _row(op.source)
    row = b.value(op.source)
    for lane, result in enumerate(op.results):
        if result.is_used:
            b.replace_uses(result, b.cast(_lane(b, row, b.number(lane, i64)), result.type))
    b.erase(op)


@patterns.add
def lower_shuffle(op: vector.Shuffle, b: Lowering) -> Value:
    """`shufflevector` takes two rows of one length. Anything else is moved piece by piece."""
    type, (lhs, rhs) = b.type(op.result.type), b.values(op.operands)
    if isinstance(type, VectorType) and lhs.type is rhs.type:
        return _shuffle(b, lhs, rhs, op.mask)
    result, count = b.poison(type), vector.vector_type(op.lhs).shape[0]
    for target, picked in enumerate(op.mask):
        if picked == vector.POISON_INDEX:
            continue
        source, at = (lhs, picked) if picked < count else (rhs, picked - count)
        if isinstance(type, VectorType):
            result = _with_lane(b, result, _lane(b, source, b.index(at)), b.index(target))
        else:
            result = b.with_member(result, b.member(source, at), target)
    return result


@patterns.add
def lower_interleave(op: vector.Interleave, b: Lowering) -> Value:
    """`shufflevector %a, %b [0, n, 1, n + 1, ...]`"""
    mask, (lhs, rhs) = interleaving(_row(op.lhs).size), b.values(op.operands)
    return _shuffle(b, lhs, rhs, mask)


@patterns.add
def lower_deinterleave(op: vector.Deinterleave, b: Lowering) -> list[Value]:
    """`shufflevector %v [0, 2, ...]` and `shufflevector %v [1, 3, ...]`"""
    lanes, row = _row(op.source).size, b.value(op.source)
    blank = b.poison(row.type)
    return [_shuffle(b, row, blank, range(first, lanes, 2)) for first in (0, 1)]


@patterns.add
def lower_bitcast(op: vector.BitCast, b: Lowering) -> Value:
    """`llvm.bitcast`, unless the types differ only in what LLVM does not tell apart."""
    type = b.type(op.result.type)
    return b.row_by_row(
        type,
        b.values(op.operands),
        lambda wanted, row: row if row.type is wanted else b.op(llvm.Bitcast, row, to=wanted),
    )


@patterns.add
def lower_fma(op: vector.FMA, b: Lowering) -> Value:
    """`llvm.intr.fmuladd`, which is one instruction where the machine has it."""
    return one_to_one(op, b, llvm.FMulAdd)


@patterns.add
def lower_step(op: vector.Step, b: Lowering) -> Value:
    """`llvm.intr.stepvector`"""
    return b.op(llvm.StepVector, to=b.type(op.result.type))


def _row(value: Value) -> VectorType:
    require_fixed(type := vector.vector_type(value))
    if type.rank > 1:
        raise Decline("the vector has several rows")
    return type


def _split(position: Sequence[Mixed], type: VectorType) -> tuple[list[int], Mixed | None]:
    """The indices of the row, and the lane if the position goes as far as that."""
    rows = []
    for index, size in zip(position, type.shape[:-1], strict=False):
        if (known := constant_int(index)) is None:
            raise Decline("the row is not known until run time")
        rows.append(known if 0 <= known < size else vector.POISON_INDEX)
    if len(position) < type.rank:
        return rows, None
    return rows, position[-1] if position else 0


def _lane_index(b: Lowering, lane: Mixed) -> Value:
    return b.number(lane, i64) if isinstance(lane, int) else b.value(lane)


def _lane(b: Lowering, row: Value, index: Value) -> Value:
    return b.emit(llvm.ExtractElement.create(row, index))


def _with_lane(b: Lowering, row: Value, element: Value, index: Value) -> Value:
    return b.emit(llvm.InsertElement.create(row, element, index))


def _shuffle(b: Lowering, first: Value, second: Value, mask: Sequence[int]) -> Value:
    return b.emit(llvm.ShuffleVector.create(first, second, mask))

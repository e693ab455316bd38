"""Ops that treat each row alike become one op for each row."""

from collections.abc import Callable

from pyopt.dialects import vector
from pyopt.dialects.vector.builders import extract, fill, insert, interleaving, poison, zeros
from pyopt.dialects.vector.common import part_type
from pyopt.dialects.vector.guards import require_fixed, require_unmasked
from pyopt.dialects.vector.positions import positions
from pyopt.ir import Operation, Type, Value
from pyopt.ir.types import VectorType
from pyopt.rewrite import Builder, Decline, PatternSet, Rewriter, pattern


@pattern
def unroll_bitcast(op: vector.BitCast, rewriter: Rewriter) -> list[Value]:
    """%r = vector.bitcast %v -> %r[i] = vector.bitcast %v[i], for each row"""
    return _row_by_row(rewriter, op, poison)


@pattern
def unroll_interleave(
    op: vector.Interleave | vector.Deinterleave, rewriter: Rewriter
) -> list[Value]:
    """%r = vector.interleave %a, %b -> %r[i] = vector.interleave %a[i], %b[i], for each row"""
    return _row_by_row(rewriter, op, zeros)


@pattern
def unroll_fma(op: vector.FMA, rewriter: Rewriter) -> Value:
    """%r = vector.fma %a, %b, %c -> %r[i] = vector.fma %a[i], %b[i], %c[i], for each i"""
    type = _with_rows(op.result.type)

    def row(i: int) -> Value:
        return rewriter.emit(vector.FMA.create(*(extract(rewriter, v, i) for v in op.operands)))

    return fill(rewriter, zeros(rewriter, type), row)


@pattern
def unroll_gather(op: vector.Gather, rewriter: Rewriter) -> Value:
    """%r = vector.gather %m[%j] [%offsets] -> %r[i] = vector.gather %m[%j] [%offsets[i]]"""
    require_unmasked(op)
    type = _with_rows(op.result.type)

    def row(i: int) -> Value:
        offsets, mask, rest = (extract(rewriter, v, i) for v in (op.offsets, op.mask, op.passthru))
        gather = op.with_fields(offsets=offsets, mask=mask, passthru=rest, result=part_type(type))
        return rewriter.emit(gather)

    return fill(rewriter, poison(rewriter, type), row)


@pattern
def unroll_from_elements(op: vector.FromElements, rewriter: Rewriter) -> Value:
    """%r = vector.from_elements %a, %b, %c, %d : vector<2x2xf32>
    ->
    %r[0] = vector.from_elements %a, %b
    %r[1] = vector.from_elements %c, %d
    """
    type, elements = _with_rows(op.result.type), op.elements
    length = type.size // type.shape[0]

    def row(i: int) -> Value:
        own = elements[i * length : (i + 1) * length]
        return rewriter.emit(vector.FromElements.create(own, part_type(type)))

    return fill(rewriter, poison(rewriter, type), row)


@pattern
def unroll_to_elements(op: vector.ToElements, rewriter: Rewriter) -> list[Value]:
    """vector.to_elements %v -> vector.to_elements %v[i], for each i"""
    rows = [extract(rewriter, op.source, i) for i in range(_with_rows(op.source.type).shape[0])]
    return [each for row in rows for each in rewriter.insert(vector.ToElements.create(row)).results]


patterns = PatternSet(
    unroll_bitcast,
    unroll_interleave,
    unroll_fma,
    unroll_gather,
    unroll_from_elements,
    unroll_to_elements,
)


@pattern
def interleave_by_shuffle(op: vector.Interleave, rewriter: Rewriter) -> Operation:
    """vector.interleave %a, %b : vector<2xf32> -> vector.shuffle %a, %b [0, 2, 1, 3]"""
    type = vector.vector_type(op.lhs)
    if type.rank != 1:
        raise Decline("the vectors are not single rows")
    require_fixed(type)
    return vector.Shuffle.create(op.lhs, op.rhs, interleaving(type.size))


def _with_rows(type: Type) -> VectorType:
    if not isinstance(type, VectorType) or type.rank <= 1:
        raise Decline("the vector is a single row")
    require_fixed(type, 1)
    return type


def _row_by_row(
    builder: Builder, op: Operation, blank: Callable[[Builder, Type], Value]
) -> list[Value]:
    type = _with_rows(op.result_types[0])
    require_fixed(type, depth := type.rank - 1)
    results = [blank(builder, type)] * len(op.results)
    for position in positions(type.shape[:depth]):
        rows = [extract(builder, operand, *position) for operand in op.operands]
        made = builder.insert(op.__class__(rows, [part_type(type, depth)] * len(results)))
        results = [
            insert(builder, row, result, *position)
            for row, result in zip(made.results, results, strict=True)
        ]
    return results

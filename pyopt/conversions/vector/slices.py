"""Strided slices become shuffles of rows."""

from pyopt.dialects import vector
from pyopt.dialects.vector.builders import extract, fill, insert, zeros
from pyopt.dialects.vector.guards import require_fixed
from pyopt.ir import Value
from pyopt.rewrite import PatternSet, Rewriter

patterns = PatternSet()


@patterns.add
def lower_extract_slice(op: vector.ExtractStridedSlice, rewriter: Rewriter) -> Value:
    """%r = vector.extract_strided_slice %v {offsets = [1], sizes = [2]}
    ->
    %r = vector.shuffle %v, %v [1, 2]

    With more offsets, each row is sliced in its turn.
    """
    source = op.source
    if source.type is op.result.type:
        return source
    require_fixed(source.type)
    (first, *offsets), (count, *sizes) = op.offsets, op.sizes
    if not offsets:
        return rewriter.emit(vector.Shuffle.create(source, source, range(first, first + count)))

    def row(i: int) -> Value:
        whole = extract(rewriter, source, first + i)
        return rewriter.emit(vector.ExtractStridedSlice.create(whole, offsets, sizes))

    return fill(rewriter, zeros(rewriter, op.result.type), row)


@patterns.add
def lower_insert_slice(op: vector.InsertStridedSlice, rewriter: Rewriter) -> Value:
    """%r = vector.insert_strided_slice %v, %d {offsets = [1]} : vector<2xf32> into vector<4xf32>
    ->
    %wide = vector.shuffle %v, %v [0, 1, 0, 0]
    %r = vector.shuffle %wide, %d [4, 0, 1, 7]

    With more offsets, each row is inserted in its turn.
    """
    value, dest, offsets = op.value, op.dest, op.offsets
    part, whole = vector.vector_type(value), vector.vector_type(dest)
    if part is whole:
        return value
    require_fixed(whole)

    def into_row(piece: Value, result: Value, *position: int) -> Value:
        row = extract(rewriter, dest, *position)
        inner = vector.InsertStridedSlice.create(piece, row, offsets[len(position) :])
        return insert(rewriter, rewriter.emit(inner), result, *position)

    if added := whole.rank - part.rank:
        return into_row(value, dest, *offsets[:added])
    first, count, size = offsets[0], part.shape[0], whole.shape[0]
    if whole.rank == 1:
        wide = vector.Shuffle.create(value, value, [*range(count), *[0] * (size - count)])
        mask = [i - first if first <= i < first + count else size + i for i in range(size)]
        return rewriter.emit(vector.Shuffle.create(rewriter.emit(wide), dest, mask))
    result = dest
    for i in range(count):
        result = into_row(extract(rewriter, value, i), result, first + i)
    return result

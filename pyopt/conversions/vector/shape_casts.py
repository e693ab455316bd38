"""Shape casts become moves of the largest pieces that both shapes keep together."""

import math
from collections.abc import Iterator

from pyopt.dialects import vector
from pyopt.dialects.vector.builders import extract, fill, insert, poison
from pyopt.dialects.vector.common import part_type
from pyopt.dialects.vector.guards import require_fixed
from pyopt.dialects.vector.positions import positions
from pyopt.ir import Value
from pyopt.rewrite import Builder, Rewriter, pattern


@pattern
def lower_shape_cast(op: vector.ShapeCast, rewriter: Rewriter) -> Value:
    """%r = vector.shape_cast %v : vector<2x2xf32> to vector<4xf32>
    ->
    %row = vector.extract %v[i], for each i
    %r = vector.insert_strided_slice %row, %r {offsets = [2 * i]}
    """
    source, type = vector.vector_type(op.source), vector.vector_type(op.result)
    require_fixed(source)
    # The shapes agree after these many leading dimensions.
    old, new = source.rank, type.rank
    while old and new and source.shape[old - 1] == type.shape[new - 1]:
        old, new = old - 1, new - 1
    length = math.gcd(source.shape[old - 1], type.shape[new - 1]) if old and new else 1

    result = poison(rewriter, type)
    if length == 1:
        parts = (extract(rewriter, op.source, *at) for at in positions(source.shape[:old]))
        return fill(rewriter, result, lambda *_: next(parts), new)

    pieces = _pieces(rewriter, op.source, old - 1, length)
    blank = poison(rewriter, part_type(type, new - 1))
    for position in positions(type.shape[: new - 1]):
        row = blank
        for offset in range(0, type.shape[new - 1], length):
            offsets = [offset] + [0] * (type.rank - new)
            row = rewriter.emit(vector.InsertStridedSlice.create(next(pieces), row, offsets))
        result = insert(rewriter, row, result, *position)
    return result


def _pieces(builder: Builder, source: Value, dim: int, length: int) -> Iterator[Value]:
    """The vector cut along `dim` into pieces of this length. Each is built when it is asked for."""
    shape = vector.vector_type(source).shape
    trailing = shape[dim + 1 :]
    for position in positions(shape[:dim]):
        row = extract(builder, source, *position)
        for offset in range(0, shape[dim], length):
            offsets, sizes = [offset] + [0] * len(trailing), [length, *trailing]
            yield builder.emit(vector.ExtractStridedSlice.create(row, offsets, sizes))

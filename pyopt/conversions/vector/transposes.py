"""Transposes become moves of elements, or one shuffle."""

from pyopt.dialects import vector
from pyopt.dialects.vector.builders import poison, reshape
from pyopt.dialects.vector.common import Extent, extents
from pyopt.dialects.vector.guards import require_fixed
from pyopt.dialects.vector.positions import positions
from pyopt.ir import Operation, Value
from pyopt.rewrite import Decline, PatternSet, Rewriter, pattern

_LONGEST_CHAIN = 256


def patterns(strategy: str = "eltwise", avx2: bool = False) -> PatternSet:
    """The back end chooses the machine's shuffles itself, so `avx2` only asks for a shuffle."""
    shuffles = [shuffle_transpose] if avx2 or strategy.startswith("shuffle") else []
    return PatternSet(reshape_transpose, shuffles, unroll_transpose)


@pattern
def reshape_transpose(op: vector.Transpose, rewriter: Rewriter) -> Operation:
    """vector.transpose %v, [1, 0] : vector<4x1xf32> -> vector.shape_cast %v"""
    dimensions = extents(op.source.type)
    if list(op.permutation) != [1, 0] or Extent(1) not in dimensions:
        raise Decline("it does not turn a row into a column, or back")
    return vector.ShapeCast.create(op.source, op.result.type)


@pattern
def unroll_transpose(op: vector.Transpose, rewriter: Rewriter) -> Value:
    """%r = vector.transpose %v, [1, 0]
    ->
    %e = vector.extract %v[i, j], for each i and j
    %r = vector.insert %e, %r [j, i]

    Trailing dimensions that stay in place move as a whole.
    """
    source = vector.vector_type(op.source)
    require_fixed(source)
    order = list(op.permutation)
    while order and order[-1] == len(order) - 1:
        order.pop()
    if not order:
        return op.source

    result = poison(rewriter, op.result.type)
    for position in positions(source.shape[: len(order)]):
        part = rewriter.emit_folded(vector.Extract.create(op.source, position))
        moved = [position[dim] for dim in order]
        result = rewriter.emit_folded(vector.Insert.create(part, result, moved))
    return result


@pattern
def list_transposed_elements(op: vector.Transpose, rewriter: Rewriter) -> Operation:
    """%r = vector.transpose %v, [1, 0]
    ->
    %e:n = vector.to_elements %v
    %r = vector.from_elements %e#0, %e#k, ...

    For large vectors: each use of a chain of inserts would be followed back along all of it.
    """
    source = vector.vector_type(op.source)
    require_fixed(source)
    if source.size <= _LONGEST_CHAIN or op.permutation[-1] == source.rank - 1:
        raise Decline("few enough pieces move")

    elements = rewriter.insert(vector.ToElements.create(op.source)).results
    by_position = dict(zip(positions(source.shape), elements, strict=True))
    order = sorted(by_position, key=lambda at: [at[dim] for dim in op.permutation])
    return vector.FromElements.create([by_position[at] for at in order], op.result.type)


@pattern
def shuffle_transpose(op: vector.Transpose, rewriter: Rewriter) -> Value:
    """%r = vector.transpose %v, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
    ->
    %flat = vector.shape_cast %v : vector<2x3xf32> to vector<6xf32>
    %moved = vector.shuffle %flat, %flat [0, 3, 1, 4, 2, 5]
    %r = vector.shape_cast %moved : vector<6xf32> to vector<3x2xf32>
    """
    source = vector.vector_type(op.source)
    require_fixed(source)
    moved = [dim for dim in op.permutation if source.shape[dim] > 1]
    if len(moved) != 2 or moved[0] < moved[1]:
        raise Decline("it does not swap the only two dimensions that are longer than 1")

    columns, rows = (source.shape[dim] for dim in moved)
    flat = reshape(rewriter, op.source, [source.size])
    mask = [row * columns + column for column in range(columns) for row in range(rows)]
    shuffled = rewriter.emit(vector.Shuffle.create(flat, flat, mask))
    return reshape(rewriter, shuffled, vector.vector_type(op.result).shape)

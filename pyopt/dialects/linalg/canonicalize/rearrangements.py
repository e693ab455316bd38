"""Chains of transposes and broadcasts."""

from pyopt.dialects import linalg, tensor
from pyopt.dialects.shaped import unfolded_sizes_of
from pyopt.ir.permutations import inverted
from pyopt.rewrite import Decline, Folded, PatternSet, Replacement, Rewriter, fold, producer

patterns = PatternSet()


@fold
def identity_transpose(op: linalg.Transpose) -> Folded:
    """transpose %a permutation = [0, 1, 2] -> %a"""
    return op.input if op.results and op.indexing_maps[0].is_identity else None


@patterns.add
def broadcast_of_broadcast(op: linalg.Broadcast, rewriter: Rewriter) -> Replacement:
    """broadcast (broadcast %a dimensions = [0]) dimensions = [0] -> broadcast %a [0, 1]"""
    inner = producer(op.input, linalg.Broadcast)
    kept = op.indexing_maps[0].selected_dims
    added = sorted([*op.dimensions, *(kept[dimension] for dimension in inner.dimensions)])
    return linalg.Broadcast.create(inner.input, op.init, added)


@patterns.add
def transpose_of_transpose(op: linalg.Transpose, rewriter: Rewriter) -> Replacement:
    """transpose (transpose %a) -> transpose %a, by the two permutations composed"""
    inner = producer(op.input, linalg.Transpose)
    permutation = [inner.permutation[dimension] for dimension in op.permutation]
    return linalg.Transpose.create(inner.input, op.init, permutation)


@patterns.add
def transpose_before_broadcast(op: linalg.Transpose, rewriter: Rewriter) -> Replacement:
    """transpose (broadcast %a) -> broadcast (transpose %a), which moves fewer elements"""
    broadcast = producer(op.input, linalg.Broadcast)
    if not op.input.has_one_use:
        raise Decline("the broadcast has other uses")
    source, kept = broadcast.input, broadcast.indexing_maps[0].selected_dims
    permutation = [kept.index(dimension) for dimension in op.permutation if dimension in kept]
    targets = inverted(op.permutation)

    sizes = unfolded_sizes_of(rewriter, source)
    empty = tensor.Empty.create([sizes[i] for i in permutation], source.ranked_type.element)
    transposed = rewriter.emit(linalg.Transpose.create(source, rewriter.emit(empty), permutation))
    return linalg.Broadcast.create(transposed, op.init, [targets[i] for i in broadcast.dimensions])

"""Makes a `vector.contract` of a sum of products, and lets its maps absorb what surrounds it."""

from pyopt.dialects import arith, vector
from pyopt.dialects.linalg import PARALLEL, REDUCTION
from pyopt.dialects.vector import vector_type
from pyopt.dialects.vector.builders import emit_masked
from pyopt.dialects.vector.common import Extent, select_dims
from pyopt.dialects.vector.guards import through_mask
from pyopt.ir import AffineMap, Operation, Value
from pyopt.ir.permutations import inverted
from pyopt.ir.types import VectorType
from pyopt.rewrite import Decline, NoMatch, PatternSet, Rewriter, pattern, producer
from pyopt.transforms.vector import sinking

from_reductions = PatternSet()


@from_reductions.add
def contract_products(op: vector.MultiReduction, rewriter: Rewriter) -> Operation:
    """multi_reduction <add> (mul %a, %b), %acc -> contract %a, %b, %acc"""
    product = op.source.owner
    if op.kind != "add" or not isinstance(product, arith.MulF | arith.MulI):
        raise NoMatch("it is no sum of products")
    if not op.reduced_dims:
        raise Decline("it reduces no dimension")
    rank = vector_type(op.source).rank
    maps = [*[AffineMap.identity(rank)] * 2, AffineMap.selecting(rank, op.kept_dims)]
    loops = [REDUCTION if dim in op.dims else PARALLEL for dim in range(rank)]
    return vector.Contract.create(product.lhs, product.rhs, op.acc, maps, loops)


@from_reductions.add
@through_mask
def absorb_broadcasts(op: vector.Contract, rewriter: Rewriter, mask: Value | None) -> Value:
    """contract (broadcast %a) {(m, n, k)} -> contract %a {(n, k)}"""
    factors, dims = [op.lhs, op.rhs], [map.selected_dims for map in op.indexing_maps]
    sums = {loop for loop, kind in enumerate(op.iterator_types) if kind == REDUCTION}
    long = {loop for loop, extent in op.loop_extents.items() if extent != Extent(1)}
    for side, factor in enumerate(factors):
        broadcast = factor.defined_by(vector.Broadcast)
        if not broadcast or not isinstance(source := broadcast.source.type, VectorType):
            continue
        added = len(dims[side]) - source.rank
        only_adds = added and source.rank and not broadcast.stretched_dims
        if only_adds and not (sums & long).intersection(dims[side][:added]):
            factors[side], dims[side] = broadcast.source, dims[side][added:]
    if factors == [op.lhs, op.rhs]:
        raise NoMatch("no factor is a broadcast that only adds dimensions")
    if not sums.intersection(dims[0], dims[1]):
        raise Decline("no summed loop would be left in both factors")
    kept = sorted({*dims[0], *dims[1]})
    if not set(dims[2]) <= set(kept):
        raise Decline("a loop of the result would be in neither factor")
    if mask and len(kept) < len(op.iterator_types):
        raise Decline("the mask may turn off a loop that would vanish")

    maps = [AffineMap.selecting(len(kept), map(kept.index, each)) for each in dims]
    loops = [op.iterator_types[loop] for loop in kept]
    new = vector.Contract.create(factors[0], factors[1], op.acc, maps, loops, op.kind)
    if mask:
        mask = rewriter.emit(vector.ShapeCast.create(mask, select_dims(op.mask_type, kept)))
    return emit_masked(rewriter, new, mask)


@from_reductions.add
def absorb_transposed_factors(op: vector.Contract, rewriter: Rewriter) -> Operation:
    """contract (transpose %a) {(m, k)} -> contract %a {(k, m)}"""
    factors, maps = [op.lhs, op.rhs], list(op.indexing_maps)
    for side, factor in enumerate(factors):
        if transpose := factor.defined_by(vector.Transpose):
            factors[side] = transpose.source
            maps[side] = maps[side].permuted(inverted(transpose.permutation))
    if factors == [op.lhs, op.rhs]:
        raise NoMatch("no factor is transposed")
    return vector.Contract.create(factors[0], factors[1], op.acc, maps, op.iterator_types, op.kind)


@from_reductions.add
def absorb_transposed_result(op: vector.Transpose, rewriter: Rewriter) -> Operation:
    """transpose (contract %a, %b, (transpose %c) {(m, n)}) -> contract %a, %b, %c {(n, m)}"""
    contract = producer(op.source, vector.Contract)
    acc = producer(contract.acc, vector.Transpose)
    if not contract.result.has_one_use:
        raise Decline("the contraction is used elsewhere")
    if list(inverted(acc.permutation)) != list(op.permutation):
        raise Decline("the two transposes do not undo each other")
    *maps, result = contract.indexing_maps
    maps.append(result.permuted(op.permutation))
    return contract.with_fields(acc=acc.source, indexing_maps=maps, result=op.result.type)


@pattern
def absorb_extensions(op: vector.Contract, rewriter: Rewriter) -> Operation:
    """contract (extf %a), (extf %b) -> contract %a, %b"""
    lhs, rhs = op.lhs.owner, op.rhs.owner
    if not isinstance(lhs, arith.ExtF | arith.ExtSI) or not isinstance(rhs, type(lhs)):
        raise NoMatch("the factors are not both extended, with their signs")
    narrow = lhs.operands[0], rhs.operands[0]
    if vector_type(narrow[0]).element is not vector_type(narrow[1]).element:
        raise Decline("the factors are extended from different types")
    return op.with_fields(lhs=narrow[0], rhs=narrow[1])


patterns = PatternSet(from_reductions, sinking.patterns)

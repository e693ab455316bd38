"""Gives a matrix product the blocked layout that a register kernel wants."""

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.analysis.contractions import contraction_loops, is_contraction
from pyopt.analysis.reductions import check_loop_order
from pyopt.dialects import affine, linalg
from pyopt.ir import DYNAMIC, AffineMap, Mixed
from pyopt.ir.affine import Dim
from pyopt.ir.permutations import inverted, without
from pyopt.rewrite import Decline, Rewriter, pattern
from pyopt.transforms.linalg.interchange import interchange
from pyopt.transforms.linalg.packing.operands import (
    Packed,
    check_packable,
    pack_operands,
    transpose_pack,
)

_M, _N, _K = range(3)
_GENERIC_LAYOUTS = [
    tuple(AffineMap.selecting(3, loops) for loops in (lhs, rhs, (_M, _N)))
    for lhs, rhs in [((_M, _K), (_K, _N)), ((_K, _M), (_K, _N)), ((_M, _K), (_N, _K))]
]


class Blocks(NamedTuple):
    """Each list has an entry for m, n and k."""

    sizes: Sequence[Mixed]
    multiples: Sequence[int]  # unless 0, one block takes the whole loop, rounded up to a multiple
    places: Sequence[int]  # among the three innermost loops


@pattern
def pack_into_blocks(
    op: linalg.Matmul | linalg.BatchMatmul | linalg.Generic,
    rewriter: Rewriter,
    *,
    block_factors: Sequence[int],
    allow_padding: bool,
    mnk_padded_multiples: Sequence[int],
    mnk_order: Sequence[int],
    lhs_transpose_outer_blocks: bool,
    lhs_transpose_inner_blocks: bool,
    rhs_transpose_outer_blocks: bool,
    rhs_transpose_inner_blocks: bool,
) -> None:
    """C[m, n] += A[m, k] * B[k, n] -> C[M, N, m, n] += A[M, K, m, k] * B[N, K, n, k]"""
    loops = _product_loops(op)
    multiples, places = mnk_padded_multiples or (0, 0, 0), mnk_order or range(3)
    if len(block_factors) != 3 or len(multiples) != 3 or sorted(places) != [0, 1, 2]:
        raise Decline("the options must each give three numbers, and the order a permutation")
    steps = {loop: m or f for loop, f, m in zip(loops, block_factors, multiples, strict=True)}
    if min(steps.values()) < 1:
        raise Decline("a block factor is not positive")
    extents = op.static_loop_sizes
    if not allow_padding and any(extents[i] == DYNAMIC or extents[i] % steps[i] for i in loops):
        raise Decline("the blocks would need padding")

    packed, (lhs, rhs, _) = pack_product(
        op, rewriter, loops, Blocks(block_factors, multiples, places)
    )
    _, rows, _, depths = contraction_loops(packed)
    _orient(rewriter, lhs, rows, lhs_transpose_outer_blocks, lhs_transpose_inner_blocks)
    _orient(rewriter, rhs, depths, rhs_transpose_outer_blocks, rhs_transpose_inner_blocks)


def pack_product(
    op: linalg.StructuredOp, rewriter: Rewriter, loops: Sequence[int], blocks: Blocks
) -> Packed:
    """Make these loops, those for m, n and k, the innermost ones, and pack them."""
    if min(blocks.multiples) < 0:
        raise Decline("a multiple is negative")
    given = zip(loops, blocks.sizes, blocks.multiples, strict=True)
    steps = {loop: multiple or size for loop, size, multiple in given}
    check_packable(op, [steps.get(loop, 0) for loop in range(op.num_loops)])
    batch, roles = without(range(op.num_loops), loops), inverted(blocks.places)
    check_loop_order(op, order := [*batch, *(loops[role] for role in roles)])

    generic = op if isinstance(op, linalg.Generic) else rewriter.insert(linalg.as_generic(op))
    if generic is not op:
        rewriter.replace(op, generic)
    interchange(generic, rewriter, order)
    rewriter = rewriter.before(generic)
    sizes: list[Mixed] = [0] * len(batch)
    for role, extent in zip(roles, generic.loop_sizes(rewriter)[len(batch) :], strict=True):
        size: Mixed = 0
        if multiple := blocks.multiples[role]:
            size = affine.composed_apply(rewriter, Dim(0).ceildiv(multiple) * multiple, [extent])
        sizes.append(size or blocks.sizes[role])
    return pack_operands(generic, rewriter, sizes)


def _product_loops(op: linalg.Matmul | linalg.BatchMatmul | linalg.Generic) -> list[int]:
    """The loops m, n and k of the matrix product."""
    if isinstance(op, linalg.Generic) and tuple(op.indexing_maps) not in _GENERIC_LAYOUTS:
        raise Decline("its maps are not those of a plain matrix product")
    if isinstance(op, linalg.BatchMatmul) and op.indexing_maps != op.default_maps:
        raise Decline("it has maps of its own")
    if not is_contraction(op):
        raise Decline("the op does not sum the products of two inputs")
    _, *roles = contraction_loops(op)
    if not all(roles):
        raise Decline("an input is broadcast")
    return [loops[-1] for loops in roles]


def _orient(
    rewriter: Rewriter, pack: linalg.Pack, leading: Sequence[int], outer: bool, inner: bool
) -> None:
    """Untransposed, the operand's blocks and their elements both start with the leading loops."""
    [(op, position)] = pack.result.uses
    assert isinstance(op, linalg.Generic)
    *batch, block, _, element, _ = op.indexing_maps[position].selected_dims
    first = len(batch)
    blocks = [first, first + 1] if (block != leading[-2]) == outer else [first + 1, first]
    elements = [0, 1] if (element != leading[-1]) == inner else [1, 0]
    transpose_pack(pack, rewriter, [*range(first), *blocks], elements)

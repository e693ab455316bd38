"""`linalg.generic` without its loops of one iteration."""

from pyopt.dialects import linalg, shaped
from pyopt.dialects.linalg.generic import generic_like
from pyopt.dialects.linalg.shapes import indexed_shape, loop_sources
from pyopt.ir import DYNAMIC, AffineMap, Block, Region, Value
from pyopt.ir.affine.expr import Constant, Dim
from pyopt.ir.permutations import without
from pyopt.rewrite import Decline, Replacement, Rewriter, housekeeping, pattern
from pyopt.transforms.linalg.counters import by_digits, recount
from pyopt.transforms.linalg.unit_dims.ranks import RankChange, Units, has_plain_layout
from pyopt.transforms.tensor.empty_tensors import empty_like

_ZERO = Constant(0)


@pattern
def drop_unit_loops(op: linalg.Generic, rewriter: Rewriter, *, ranks: RankChange) -> Replacement:
    """generic (i, j) ins(%a : 1x4) outs(%b : 1x4)
    -> expand(generic (j) ins(collapse %a : 4) outs(collapse %b : 4))
    """
    unit_loops = frozenset(loop for loop, size in enumerate(op.static_loop_sizes) if size == 1)
    kept = without(range(op.num_loops), unit_loops)
    counters = [Dim(kept.index(loop)) if loop in kept else _ZERO for loop in range(op.num_loops)]
    full_maps = [map.substitute(counters, (), len(kept), 0) for map in op.indexing_maps]
    units = list(map(_unit_dims, op.operands, full_maps))
    maps = [m.with_results(without(m.results, u)) for m, u in zip(full_maps, units, strict=True)]
    if not unit_loops and not any(units):
        raise Decline("no loop runs just once, and no dimension of size 1 is always indexed by 0")
    if loop_sources(tuple(maps)) is None:
        raise Decline("the remaining maps would not give every loop its size")
    if _may_overhang_a_loop(op, full_maps, kept):
        raise Decline("an index would become a bare loop, in a dimension that may be longer")
    operands = list(zip(op.operands, units, strict=True))
    if any(dims and not has_plain_layout(operand.type) for operand, dims in operands):
        raise Decline("an operand that would lose a dimension has a layout or an encoding")

    reduced = [ranks.drop(rewriter, each, dims) if dims else each for each, dims in operands]
    new = generic_like(op, reduced, maps, without(op.iterator_types, unit_loops))
    runs = [[each.position] if isinstance(each, Dim) else [] for each in counters]
    recount(rewriter, rewriter.insert(new), by_digits(runs))
    return [
        ranks.restore(rewriter, result, dims, init) if dims else result
        for result, (init, dims) in zip(new.results, operands[len(op.inputs) :], strict=False)
    ]


def _may_overhang_a_loop(op: linalg.Generic, maps: list[AffineMap], kept: list[int]) -> bool:
    """A dimension indexed by `i + k` may be longer than it need be. One indexed by `i` may not."""
    return any(
        size == DYNAMIC or size != op.static_loop_sizes[kept[loop]]
        for operand, old, new in zip(op.operands, op.indexing_maps, maps, strict=True)
        for size, was, loop in zip(
            indexed_shape(operand.type), old.dim_positions, new.dim_positions, strict=True
        )
        if was is None and loop is not None
    )


def _unit_dims(operand: Value, map: AffineMap) -> Units:
    dimensions = enumerate(zip(indexed_shape(operand.type), map.results, strict=True))
    return frozenset(dim for dim, (size, index) in dimensions if size == 1 and index is _ZERO)


@housekeeping
@pattern
def read_init_as_input(op: linalg.Generic, rewriter: Rewriter) -> Replacement:
    """generic ins(%a) outs(%b) { use(%out) } -> generic ins(%a, %b) outs(empty) { use(%in) }

    A reduction that has lost its loops still reads its init. As an input, that can be fused.
    """
    if not op.is_on_tensors or not op.is_all_parallel:
        raise Decline("the op is not a parallel one on tensors")
    read = [position for position in op.init_positions if op.body_uses(position)]
    if not read:
        raise Decline("the body reads no init")
    if not all(_visits_each_element_once(op.indexing_maps[i], op.operands[i]) for i in read):
        raise Decline("an init that the body reads is written in part, or more than once")

    inputs, operands = len(op.inputs), op.operands.copy()
    for position in read:
        init = operands[position]
        builder = rewriter.after_value(init)
        operands[position] = empty_like(builder, init, shaped.sizes_of(builder, init))
    order = [*range(inputs), *read, *op.init_positions]
    body = Block([op.body.arguments[position].type for position in order], op.location)
    maps = [op.indexing_maps[position] for position in order]
    new_inputs = [op.operands[position] for position in order[: inputs + len(read)]]
    new = linalg.Generic.create(
        new_inputs, operands[inputs:], maps, op.iterator_types, Region(body)
    )
    new.attributes = op.attributes
    rewriter.insert(new)
    arguments = [body.arguments[order.index(position)] for position in range(len(operands))]
    rewriter.at_end(body).inline(op.body, arguments)
    return new


def _visits_each_element_once(map: AffineMap, operand: Value) -> bool:
    return map.with_results(without(map.results, _unit_dims(operand, map))).is_permutation

"""Fuses a reshape with a generic op by merging the op's loops."""

from collections.abc import Sequence

from pyopt.dialects import linalg, shaped, tensor
from pyopt.dialects.linalg.generic import generic_like
from pyopt.ir import AffineMap, Value
from pyopt.rewrite import Decline, NoMatch, Replacement, Rewriter, pattern, producer
from pyopt.transforms.linalg.counters import recount_merged
from pyopt.transforms.linalg.fusion.control import Control, first_possible, produced_by

Run = tuple[int, ...]
"""Loops that become one, outermost first."""


@pattern
def collapse_over_expanded_operand(
    op: linalg.Generic, rewriter: Rewriter, control: Control
) -> Replacement:
    """op ins(expand_shape %a) outs(%b) -> expand_shape (op ins(%a) outs(collapse_shape %b))"""

    def attempt(position: int) -> Replacement:
        expand = producer(op.operands[position], tensor.ExpandShape)
        runs = _mergeable_runs(op, position, expand.groups)
        control(expand, op)
        return _collapse(op, runs, rewriter)

    candidates = produced_by(tensor.ExpandShape, op.operands)
    return first_possible(candidates, attempt, NoMatch("no operand comes from tensor.expand_shape"))


@pattern
def collapse_producer(collapse: tensor.CollapseShape, rewriter: Rewriter, control: Control) -> None:
    """collapse_shape (generic ins(%a) outs(%b)) -> generic ins(collapse_shape %a) outs(...)"""
    op = producer(collapse.source, linalg.Generic)
    runs = _mergeable_runs(op, op.init_positions[collapse.source.index], collapse.groups)
    control(op, collapse)
    rewriter.replace(op, _collapse(op, runs, Rewriter.at(op, rewriter.listener)))


def _mergeable_runs(op: linalg.Generic, position: int, groups: shaped.Groups) -> list[Run]:
    """Every loop, merged with its neighbours in a group wherever all operands allow that."""
    maps, kinds = op.indexing_maps, op.iterator_types
    if not op.is_on_tensors or not all(map.is_projected_permutation for map in maps):
        raise Decline("the linalg op is indexed by more than plain loops")
    reductions = tuple(loop for loop, kind in enumerate(kinds) if kind == linalg.REDUCTION)
    # Reductions must keep their order too, since floats do not add up the same in another.
    orders = [reductions, *(map.selected_dims for map in maps)]
    candidates = (tuple(maps[position].selected_dims[dim] for dim in group) for group in groups)
    runs = [run for run in candidates if len(run) > 1 and all(_keeps(o, run) for o in orders)]
    if not runs:
        raise Decline("no reshaped dimensions are neighbours in every operand")
    merged = {loop for run in runs for loop in run}
    return sorted([*runs, *((loop,) for loop in range(op.num_loops) if loop not in merged)])


def _keeps(order: Sequence[int], run: Run) -> bool:
    """Whether the run occurs whole and in sequence, or not at all."""
    if run[0] not in order:
        return not set(run) & set(order)
    start = order.index(run[0])
    return tuple(order[start : start + len(run)]) == run


def _collapse(op: linalg.Generic, runs: list[Run], rewriter: Rewriter) -> list[Value]:
    """The results of the op on merged loops, in their old shapes."""
    sizes = op.loop_sizes(rewriter)
    starts = {run[0]: number for number, run in enumerate(runs)}
    operands, maps, groupings = [], [], []
    for operand, map in zip(op.operands, op.indexing_maps, strict=True):
        leaders = [
            (dim, starts[loop]) for dim, loop in enumerate(map.selected_dims) if loop in starts
        ]
        groupings.append([range(dim, dim + len(runs[number])) for dim, number in leaders])
        maps.append(AffineMap.selecting(len(runs), [number for _, number in leaders]))
        if len(leaders) < len(map.results):
            operand = rewriter.emit(tensor.CollapseShape.create(operand, groupings[-1]))
        operands.append(operand)
    inputs, kinds = len(op.inputs), [op.iterator_types[run[0]] for run in runs]
    merged = rewriter.insert(generic_like(op, operands, maps, kinds))
    if merged.index_ops:
        recount_merged(rewriter, merged, runs, sizes)
    results = []
    for new, old, map, groups in zip(
        merged.results, op.results, op.init_maps, groupings[inputs:], strict=True
    ):
        if new.type is not old.type:
            shape = shaped.sizes_for(rewriter, map.select(sizes), old.ranked_type.shape)
            new = rewriter.emit(tensor.ExpandShape.create(new, groups, old.type, shape))
        results.append(new)
    return results

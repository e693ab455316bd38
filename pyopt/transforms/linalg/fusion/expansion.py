"""Fuses a reshape with a linalg op by splitting the op's loops."""

from collections.abc import Sequence

from pyopt.analysis.motion import ops_to_hoist
from pyopt.dialects import linalg, shaped, tensor
from pyopt.dialects.linalg.generic import generic_like
from pyopt.dialects.linalg.shapes import indexed_shape
from pyopt.dialects.shaped import groups_of
from pyopt.ir import DYNAMIC, AffineMap, Mixed, Operation, Value
from pyopt.ir.dominance import Dominance
from pyopt.ir.types import TensorType
from pyopt.rewrite import Decline, NoMatch, Replacement, Rewriter, fed_by, pattern, producer
from pyopt.transforms.linalg.counters import by_digits, recount
from pyopt.transforms.linalg.fusion.control import Control, first_possible, produced_by


@fed_by(tensor.CollapseShape)
@pattern
def expand_over_collapsed_input(
    op: linalg.StructuredOp, rewriter: Rewriter, control: Control
) -> Replacement:
    """op ins(collapse_shape %a) outs(%b) -> collapse_shape (op ins(%a) outs(expand_shape %b))"""

    def attempt(position: int) -> Replacement:
        collapse = producer(op.operands[position], tensor.CollapseShape)
        _check(op, position, collapse)
        control(collapse, op)
        sizes = shaped.sizes_of(rewriter, collapse.source)
        return _expand(op, position, collapse, sizes, rewriter)[1]

    candidates = produced_by(tensor.CollapseShape, op.inputs)
    return first_possible(candidates, attempt, NoMatch("no input comes from tensor.collapse_shape"))


@fed_by(linalg.StructuredOp)
@pattern
def expand_producer(expand: tensor.ExpandShape, rewriter: Rewriter, control: Control) -> None:
    """expand_shape (op ins(%a) outs(%b)) -> op ins(expand_shape %a) outs(expand_shape %b)"""
    op = producer(expand.source, linalg.StructuredOp)
    position = op.init_positions[expand.source.index]
    if expand.has_stale_sizes:
        raise Decline("its output_shape contradicts its type")
    if expand.sizes != expand.output_shape:
        raise Decline("its output_shape has a value where its type has a size")
    _check(op, position, expand)
    control(op, expand)
    sizes = shaped.dynamic_sizes(expand.output_shape)
    if sizes and expand.block is not op.block:
        raise Decline("the new sizes need to be right only when the reshape runs")
    if (late := ops_to_hoist(sizes, op, Dominance())) is None:
        raise Decline("the new sizes are not known before the producer runs")
    here = Rewriter.at(op, rewriter.listener)
    for each in late:
        here.move(each)
    expanded, results = _expand(op, position, expand, expand.output_shape, here)
    value = shaped.cast_to(here, expanded.results[expand.source.index], expand.result.type)
    rewriter.replace(expand, value)
    rewriter.replace(op, results)


def _check(op: linalg.StructuredOp, position: int, reshape: shaped.Reassociation) -> None:
    if not op.is_on_tensors or not all(map.is_projected_permutation for map in op.indexing_maps):
        raise Decline("the linalg op is indexed by more than plain loops")
    if not reshape.groups:
        raise Decline("the reshaped tensor has no dimension to split")
    fine = reshape.expanded.ranked_type.shape
    sizes = _split_sizes(op, position, reshape, fine, op.static_loop_sizes)
    for operand, map in zip(op.operands, op.indexing_maps, strict=True):
        runs = [shaped.static_sizes(run) for run in map.select(sizes)]
        flat = [size for run in runs for size in run]
        if shaped.collapsed_shape(flat, groups_of(runs)) != indexed_shape(operand.type):
            raise Decline("the operands disagree on which sizes are static")


def _split_sizes(
    op: linalg.StructuredOp,
    position: int,
    reshape: shaped.Reassociation,
    fine: Sequence[Mixed],
    loop_sizes: Sequence[Mixed],
) -> list[list[Mixed]]:
    """For each loop, the sizes of the loops that it splits into."""
    sizes = [[size] for size in loop_sizes]
    for loop, group in zip(op.indexing_maps[position].selected_dims, reshape.groups, strict=True):
        sizes[loop] = [fine[dim] for dim in group]
    return sizes


def _expand(
    op: linalg.StructuredOp,
    position: int,
    reshape: shaped.Reassociation,
    fine: Sequence[Mixed],
    rewriter: Rewriter,
) -> tuple[Operation, list[Value]]:
    """The op on split loops, and its results in their old shapes."""
    sizes = _split_sizes(op, position, reshape, fine, op.loop_sizes(rewriter))
    operands = []
    for number, (operand, map) in enumerate(zip(op.operands, op.indexing_maps, strict=True)):
        runs = map.select(sizes)
        if number == position and isinstance(reshape, tensor.CollapseShape):
            operand = reshape.source
        elif len(flat := [size for run in runs for size in run]) > len(runs):
            type = TensorType(shaped.static_sizes(flat), operand.ranked_type.element)
            operand = rewriter.emit(tensor.ExpandShape.create(operand, groups_of(runs), type, flat))
        operands.append(operand)
    expanded = _on_split_loops(op, operands, sizes, rewriter)
    results = []
    for new, old, map in zip(expanded.results, op.results, op.init_maps, strict=True):
        if new.type is not old.type:
            groups = groups_of(map.select(sizes))
            new = rewriter.emit(tensor.CollapseShape.create(new, groups, old.type))
        results.append(new)
    return expanded, results


def _on_split_loops(
    op: linalg.StructuredOp, operands: list[Value], sizes: list[list[Mixed]], rewriter: Rewriter
) -> Operation:
    loops = groups_of(sizes)
    count = sum(map(len, loops))
    maps = [
        AffineMap.selecting(count, (loop for run in map.select(loops) for loop in run))
        for map in op.indexing_maps
    ]
    if isinstance(op, linalg.Fill | linalg.Copy):
        return rewriter.insert(op.with_operands(operands))
    if isinstance(op, linalg.Transpose):
        transpose = op.with_operands(operands)
        transpose.permutation = [maps[0].selected_dims.index(loop) for loop in range(count)]
        return rewriter.insert(transpose)
    kinds = [kind for kind, run in zip(op.iterator_types, loops, strict=True) for _ in run]
    generic = rewriter.insert(generic_like(op, operands, maps, kinds))
    recount(rewriter, generic, by_digits(loops, sizes))
    return generic


@fed_by(tensor.CollapseShape)
@pattern
def expand_before_collapse(expand: tensor.ExpandShape, rewriter: Rewriter) -> Replacement:
    """expand_shape (collapse_shape %a) -> collapse_shape (expand_shape %a), on other dimensions"""
    collapse = producer(expand.source, tensor.CollapseShape)
    if not expand.groups:
        raise Decline("the collapsed tensor has no dimensions")
    before, after = collapse.source.ranked_type.shape, expand.result.ranked_type.shape
    pairs = list(zip(collapse.groups, expand.groups, strict=True))
    for merged, split in pairs:
        shape = [before[dim] for dim in merged]
        is_undone = shape == [after[dim] for dim in split] and shape.count(DYNAMIC) < 2
        if not is_undone and (len(merged) == len(split) or 1 not in (len(merged), len(split))):
            raise Decline("both reshapes change the same dimension")
    old_sizes, new_sizes = shaped.sizes_of(rewriter, collapse.source), expand.sizes
    splits: list[list[Mixed]] = []  # for each dimension of the source
    merges: list[Sequence[int]] = []  # for each dimension of the result
    for merged, split in pairs:
        if len(merged) > len(split):
            splits += [[old_sizes[dim]] for dim in merged]
            merges.append(merged)
        else:
            sizes = [new_sizes[dim] for dim in split]
            splits += [sizes] if len(merged) == 1 else [[size] for size in sizes]
            merges += [[dim] for dim in split]
    value, flat = collapse.source, [size for run in splits for size in run]
    if len(flat) > len(splits):
        type = expand.result.ranked_type.with_shape(shaped.static_sizes(flat))
        value = rewriter.emit(tensor.ExpandShape.create(value, groups_of(splits), type, flat))
    if len(flat) > len(merges):
        groups = groups_of(merges)
        collapsed = shaped.collapsed_shape(value.ranked_type.shape, groups)
        type = expand.result.ranked_type.with_shape(collapsed)
        value = rewriter.emit(tensor.CollapseShape.create(value, groups, type))
    return shaped.cast_to(rewriter, value, expand.result.type)

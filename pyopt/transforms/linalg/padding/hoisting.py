"""Computes a `tensor.pad` before the loops around it, once for each tile that it can give."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pyopt.analysis.graphs import reachable
from pyopt.analysis.loops import surely_runs
from pyopt.analysis.ranges import is_at_most, upper_bound
from pyopt.dialects import affine, linalg, scf, shaped, tensor
from pyopt.ir import AffineExpr, AffineMap, Mixed, Operation, Value
from pyopt.ir.affine import Dim, Symbol
from pyopt.ir.interfaces import Carried
from pyopt.ir.permutations import inverted, permuted
from pyopt.ir.types import index
from pyopt.ir.values import constant_int
from pyopt.rewrite import Builder, Decline, Rewriter
from pyopt.rewrite.carrying import carry_another
from pyopt.transforms.scf.subsets import move_subsets
from pyopt.transforms.tensor.reshaping import transposed


class Plan(NamedTuple):
    """What it takes to compute a pad before some loops."""

    pad: tensor.Pad
    order: Sequence[int]  # how each tile is transposed, if it is
    outermost: scf.For
    loops: Sequence[scf.For]  # those whose counters it depends on, outermost first
    ops: Sequence[Operation]  # those loops, the pad and what it needs, each after its producers
    carried: Carried | None  # its source, if that is a value which the outermost loop carries


class Packing(NamedTuple):
    tiles: Value  # with a leading dimension for each loop
    pad: tensor.Pad
    loops: Sequence[scf.For]


def enclosing_loops(op: Operation) -> Iterator[scf.For]:
    while isinstance(parent := op.parent, scf.For):
        yield (op := parent)


def plan_hoisting(pad: tensor.Pad, rewriter: Rewriter, depth: int, order: Sequence[int]) -> Plan:
    """For `depth` loops. If they update the slice that is padded, they are made to carry it."""
    if not (nest := list(enclosing_loops(pad))[: max(depth, 0)]):
        raise Decline("it is not directly in an scf.for")
    if not pad.result.ranked_type.is_static or pad.uniform_padding is None:
        raise Decline("it has a dynamic size, or more than one padding value")
    if len(order) not in (0, pad.result.ranked_type.rank):
        raise Decline("the transposition does not have its rank")
    slice = pad.source.defined_by(tensor.ExtractSlice)
    if slice and slice.source in nest[-1].iter_args:
        move_subsets(nest[-1], rewriter)
        nest = list(enclosing_loops(pad))[: len(nest)]
    outermost = nest[-1]
    carried = next((each for each in outermost.carried() if each.argument is pad.source), None)

    counters: dict[Value, Operation] = {loop.induction_variable: loop for loop in nest}

    def producers(op: Operation) -> Iterator[Operation]:
        used = (value for inner in op.walk_post_order() for value in inner.operands)
        from_above = (value for value in used if _is_outside(value, op))
        for value in op.operands[:3] if op in nest else from_above:  # a loop needs only its bounds
            if value in counters:
                yield counters[value]
            elif _is_outside(value, outermost) or (carried and value is carried.argument):
                continue
            elif value.owner and not value.owner.regions and not value.owner.all_effects():
                yield value.owner
            else:
                raise Decline("it depends on more than the loops' counters")

    root: Operation = pad
    needed = set(reachable([root], producers))
    loops = [loop for loop in reversed(nest) if loop in needed]
    if carried and loops:
        raise Decline("it depends on a counter, and on what earlier iterations have computed")
    may_be_skipped = not all(surely_runs(loop) or loop in needed for loop in nest)
    if may_be_skipped and not all(op in nest or op.is_speculatable() for op in needed):
        raise Decline("it may be undefined, and a loop may not run")
    for loop in loops:
        _check_countable(loop, outermost)

    ops: dict[Operation, None] = {}

    def schedule(op: Operation) -> None:
        if op not in ops:
            outer = loops[: loops.index(op)] if op in loops else ()
            for each in (*outer, *producers(op)):
                schedule(each)
            ops[op] = None

    schedule(pad)
    return Plan(pad, order, outermost, loops, list(ops), carried)


def _is_outside(value: Value, op: Operation) -> bool:
    return not any(region.contains(value.block) for region in op.regions)


def _check_countable(loop: scf.For, outermost: scf.For) -> None:
    def is_fixed(value: Value) -> bool:
        return _is_outside(value, outermost) or constant_int(value) is not None

    is_bounded = is_fixed(loop.upper_bound) or upper_bound(loop.upper_bound) is not None
    is_signed_index = loop.step.type is index and not loop.is_unsigned
    if not (is_fixed(loop.lower_bound) and is_fixed(loop.step) and is_bounded and is_signed_index):
        raise Decline("the iterations of a loop cannot be counted beforehand")


def build_packing(plan: Plan, rewriter: Rewriter) -> Packing:
    """Before the loops, a copy of them that puts each padded tile in its place in one tensor."""
    pad, order, outermost = plan.pad, plan.order, plan.outermost
    builder, type = rewriter.before(outermost), pad.result.ranked_type
    counts = [_most_iterations(builder, loop, outermost) for loop in plan.loops]
    shape = permuted(type.shape, order or range(type.rank))
    tiles = builder.emit(tensor.Empty.create([*counts, *shape], type.element))
    copies: dict[Value, Value] = {plan.carried.argument: plan.carried.init} if plan.carried else {}
    loops: list[scf.For] = []
    places: list[Mixed] = []
    for op in plan.ops:
        if isinstance(op, scf.For):
            lower, upper, step = (copies.get(each, each) for each in op.operands[:3])
            loops.append(builder.insert(scf.For.create(lower, upper, step, [tiles])))
            copies[op.induction_variable], tiles = loops[-1].body.arguments
            builder = builder.before(loops[-1].terminator)
            places.append(_iteration(builder, loops[-1]))
        else:
            builder.clone(op, copies)
    tile = copies[pad.result]
    hoisted = tile.defined_by(tensor.Pad)
    assert hoisted
    box, tile_type = _tile_at(places, shape), type.with_shape(shape)
    if order:
        dest = builder.emit(tensor.ExtractSlice.create(tiles, *box, tile_type))
        tile = builder.emit(linalg.Transpose.create(tile, dest, order))
    if loops:
        tile = builder.emit(tensor.InsertSlice.create(tile, tiles, *box))
    for loop in reversed(loops):
        loop.terminator.set_operands([tile])
        tile = loop.result
    return Packing(tile, hoisted, loops)


def _most_iterations(builder: Builder, loop: scf.For, outermost: scf.For) -> Value:
    def fixed(value: Value) -> Value:
        bound = None if _is_outside(value, outermost) else upper_bound(value)
        return value if bound is None else builder.constant(bound)

    known = constant_int(loop.upper_bound)
    upper = fixed(loop.upper_bound) if known is None else builder.constant(known)
    lower, step = fixed(loop.lower_bound), fixed(loop.step)
    count: Mixed = _in_steps(builder, Dim(1) - Dim(0), lower, upper, step)
    if not is_at_most(lower, upper):
        count = affine.composed_max(builder, [Dim(0), Dim(1)], [count, 0])
    return builder.as_value(count)


def _iteration(builder: Builder, loop: scf.For) -> Value:
    """How many iterations have gone before."""
    return _in_steps(builder, Dim(0) - Dim(1), loop.induction_variable, loop.lower_bound, loop.step)


def _in_steps(builder: Builder, distance: AffineExpr, *operands: Value) -> Value:
    """The last operand is the step."""
    map = AffineMap.of(2, [distance.ceildiv(Symbol(0))], 1)
    return builder.emit_folded(affine.Apply.create(map, operands))


def _tile_at(places: Sequence[Mixed], shape: Sequence[int]) -> shaped.Box:
    box = shaped.corner_of([*[1] * len(places), *shape])
    return box._replace(offsets=[*places, *[0] * len(shape)])


def hoist_pad(plan: Plan, rewriter: Rewriter) -> tensor.Pad:
    """for %i, %j { pad %t[%i] } -> %p = for %i { pad %t[%i] }; for %i, %j { %p[%i / step] }"""
    if plan.carried:
        return _carry_padded(plan, plan.carried, rewriter)
    pad, order, type = plan.pad, plan.order, plan.pad.result.ranked_type
    tiles, hoisted, _ = build_packing(plan, rewriter)
    here, shape = rewriter.before(pad), permuted(type.shape, order or range(type.rank))
    box = _tile_at([_iteration(here, loop) for loop in plan.loops], shape)
    tile = here.emit(tensor.ExtractSlice.create(tiles, *box, type.with_shape(shape)))
    rewriter.replace(pad, transposed(here, tile, type.shape, inverted(order)) if order else tile)
    return hoisted


def _carry_padded(plan: Plan, carried: Carried, rewriter: Rewriter) -> tensor.Pad:
    """for iter_args(%t = %x) { extract_slice (op outs(pad %t)) }

    -> extract_slice (for iter_args(%p = pad %x) { op outs(%p) })
    """
    pad, start = plan.pad, carried.init.defined_by(tensor.ExtractSlice)
    end = carried.yielded.defined_by(tensor.ExtractSlice) if carried.yielded else None
    op = end.source.defined_by(linalg.StructuredOp) if end else None
    if not (start and end and op and pad.result.has_one_use) or plan.order:
        raise Decline("it is not the init of an op whose result the loop carries on")
    is_at_end = all(constant_int(amount) == 0 for amount in pad.low)
    is_corner = end.has_zero_offsets and end.has_unit_strides and not end.dropped_dims
    is_undone = is_corner and end.sizes == start.kept_sizes and is_at_end
    if op.tied_init(end.source) is not pad.result or not is_undone:
        raise Decline("what the loop carries on is not just the part that was padded")
    # The padding is no longer renewed, so each of its elements must keep to itself.
    is_harmless = all(each.is_speculatable() for each in op.body.without_terminator())
    if len(op.inits) > 1 or not end.source.has_one_use or not is_harmless:
        raise Decline("what earlier iterations leave in the padding may matter")

    hoisted = build_packing(plan, rewriter).pad
    rewriter.replace(pad, hoisted.result)
    loop = carry_another(rewriter, plan.outermost, hoisted.result, end.source)
    result = loop.results[loop.iter_args.index(carried.argument)]
    corner = tensor.ExtractSlice.create(loop.results[-1], *shaped.corner_of(end.sizes), result.type)
    rewriter.replace_uses(result, rewriter.after(loop).emit(corner))
    return hoisted

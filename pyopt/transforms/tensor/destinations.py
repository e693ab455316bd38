"""Turns the ops that make a tensor from nothing into ops that write to a `tensor.empty`."""

from collections.abc import Sequence
from itertools import product

from pyopt.dialects import affine, arith, bufferization, linalg, shaped, tensor
from pyopt.ir import DYNAMIC, AffineMap, Mixed, Operation, Value
from pyopt.ir.affine import Symbol
from pyopt.ir.dominance import Dominance
from pyopt.ir.values import as_mixed
from pyopt.rewrite import Builder, Decline, Replacement, Rewriter, pattern
from pyopt.transforms.tensor.reshaping import require_consistent

Creation = tensor.FromElements | tensor.Generate | tensor.Pad


def give_destination(op: Creation, rewriter: Rewriter) -> Operation:
    """Replaces the op, and gives the one that completes the tensor."""
    if isinstance(op, tensor.FromElements):
        last = _insert_each(op, rewriter)
    elif isinstance(op, tensor.Generate):
        empty = rewriter.emit(tensor.Empty(op.operands, op.result_types))
        last = _compute_each(op, rewriter, empty)
    else:
        last = _insert_into_padding(op, rewriter)
    rewriter.replace(op, last)
    return last


def _insert_each(op: tensor.FromElements, builder: Builder) -> Operation:
    shape = op.result.ranked_type.shape
    last: Operation = builder.insert(tensor.Empty((), op.result_types))
    numbers = [builder.constant(number) for number in range(max(shape, default=0))]
    places = product(*(numbers[:size] for size in shape))
    for element, indices in zip(op.elements, places, strict=True):
        last = builder.insert(tensor.Insert.create(element, last.result, indices))
    return last


def _compute_each(op: tensor.Generate | tensor.Pad, rewriter: Rewriter, dest: Value) -> Operation:
    """A generic that takes over the op's body."""
    rank = dest.ranked_type.rank
    generic = linalg.Generic.create(
        [], [dest], [AffineMap.identity(rank)], [linalg.PARALLEL] * rank
    )
    body = rewriter.at_end(rewriter.insert(generic).body)
    body.inline(op.body, [body.emit(linalg.Index.create(loop)) for loop in range(rank)])
    rewriter.replace(end := generic.body.terminator, linalg.Yield(end.operands))
    return generic


def _insert_into_padding(op: tensor.Pad, rewriter: Rewriter) -> Operation:
    check_pad(op)

    sizes = shaped.dynamic_result_sizes(rewriter, op.result)
    if op.nofold and not op.may_add_elements:
        fresh = bufferization.AllocTensor.build(dynamic_sizes=sizes, result=op.result.type)
        return rewriter.insert(linalg.Copy.create([op.source], [rewriter.emit(fresh)]))
    filled = fill_with_padding(op, rewriter, rewriter.emit(tensor.Empty(sizes, op.result_types)))
    return rewriter.insert(_source_into(op, rewriter, filled.result))


def fill_with_padding(op: tensor.Pad, rewriter: Rewriter, dest: Value) -> Operation:
    """Sets every element of a tensor or a buffer. This may take the pad's body."""
    if (padding := op.uniform_padding) is None:
        return _compute_each(op, rewriter, dest)
    if padding.constant is not None:
        padding = rewriter.constant(padding.constant, padding.type)
    return rewriter.insert(linalg.Fill.create([padding], [dest]))


def check_pad(op: tensor.Pad) -> None:
    if not op.is_speculatable():
        raise Decline("its body may not run for the elements that are no padding")
    require_consistent(op)


def _source_into(op: tensor.Pad, builder: Builder, dest: Value) -> tensor.InsertSlice:
    _, sizes, strides = shaped.corner_of(shaped.sizes_of(builder, op.source))
    return tensor.InsertSlice.create(op.source, dest, list(map(as_mixed, op.low)), sizes, strides)


@pattern
def decompose_pad(op: tensor.Pad, rewriter: Rewriter) -> Replacement:
    """pad %a with %v -> insert_slice %a into (fill %v)"""
    check_pad(op)

    type, sizes = op.result.ranked_type, []
    for dim in (dim for dim, size in enumerate(type.shape) if size == DYNAMIC):
        size = rewriter.as_value(shaped.size_of(rewriter, op.source, dim))
        for amount in op.low[dim], op.high[dim]:
            size = rewriter.emit_folded(arith.AddI.create(size, rewriter.as_value(amount)))
        sizes.append(size)
    if op.uniform_padding is None:
        filled: Operation = tensor.Generate(sizes, [type], None, [op.region.clone()])
    else:
        dest = rewriter.emit(tensor.Empty(sizes, [type]))
        filled = linalg.Fill.create([op.padding_outside(rewriter)], [dest])
    return _source_into(op, rewriter, rewriter.emit(filled))


@pattern
def decompose_concat(op: tensor.Concat, rewriter: Rewriter) -> Replacement:
    """concat %a, %b -> insert_slice %b into (insert_slice %a into empty)"""
    shapes: list[Sequence[Mixed]] = []
    ends: list[Mixed] = []
    for input in op.inputs:
        shapes.append(shaped.sizes_of(rewriter, input))
        size = shapes[-1][op.dim]
        if ends:
            size = affine.composed_apply(rewriter, Symbol(0) + Symbol(1), [ends[-1], size])
        ends.append(size)
    total = [ends[-1] if dim == op.dim else size for dim, size in enumerate(shapes[0])]
    whole = rewriter.emit(tensor.Empty.create(total, op.result.ranked_type.element))
    for input, shape, start in zip(op.inputs, shapes, [0, *ends], strict=False):
        offsets = [start if dim == op.dim else 0 for dim in range(len(shape))]
        box = shaped.corner_of(shape)._replace(offsets=offsets)
        whole = rewriter.emit(tensor.InsertSlice.create(input, whole, *box))
    return shaped.cast_to(rewriter, whole, op.result.type)


def reuse_destination(op: linalg.StructuredOp, rewriter: Rewriter) -> None:
    """op ins(f outs(empty)) outs(%d), with %d unread -> op ins(%x = f outs(%d)) outs(%x)"""
    if not op.is_all_parallel or not op.is_on_tensors:
        return
    for position, input in enumerate(op.inputs):
        start = input
        while isinstance(start.owner, shaped.DestinationStyle):
            start = start.owner.tied_init(start)
        if not isinstance(empty := start.owner, tensor.Empty):
            continue
        for output in op.init_positions:
            init, map = op.operands[output], op.indexing_maps[output]
            is_alike = init.type is start.type and map is op.indexing_maps[position]
            is_spare = map.is_permutation and not op.body_uses(output) and init is not input
            if is_alike and is_spare and Dominance().is_available(init, empty):
                rewriter.replace_uses(start, init)
                rewriter.set_operand(op, output, op.operands[position])
                break

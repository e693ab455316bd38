"""Pads the operands of a structured op, so that its loops get static or round sizes."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from pyopt.analysis.ranges import upper_bound
from pyopt.dialects import affine, bufferization, linalg, shaped, tensor
from pyopt.dialects.linalg.shapes import find_mismatch, indexed_shape
from pyopt.dialects.tensor.creation import Sized
from pyopt.ir import DYNAMIC, Attribute, Mixed, Operation, Value
from pyopt.ir.affine import Dim, Symbol
from pyopt.ir.interfaces import LoopLike
from pyopt.ir.rounding import round_up
from pyopt.ir.types import TensorType
from pyopt.rewrite import Builder, Decline, Rewriter
from pyopt.transforms.linalg.padding.values import checked_paddings
from pyopt.transforms.tensor.reshaping import pad_to

CopyBack = Literal["bufferization.materialize_in_destination", "linalg.copy", "none"]


class Padding(NamedTuple):
    multiples: Mapping[int, int]  # for each loop to pad, what its size becomes a multiple of
    values: Sequence[Attribute] = ()  # for each operand; without any, harmless ones are chosen
    nofold: Sequence[int] = ()  # for each operand, whether it gets a pad that nothing removes
    copy_back: CopyBack = "bufferization.materialize_in_destination"
    stays_dynamic: bool = False  # a dynamic size is rounded up at run time, not bounded


class Padded(NamedTuple):
    op: linalg.StructuredOp
    pads: Sequence[tensor.Pad]
    copies: Sequence[Operation]


class _PaddedSize(NamedTuple):
    """What one dimension of an operand becomes."""

    size: int
    multiple: int = 1  # of the old size, if the new one is dynamic


def pad_operands(op: linalg.StructuredOp, rewriter: Rewriter, how: Padding) -> Padded:
    """op(%a : ?x5) -> extract_slice (op(pad %a : 7x5)), where the `?` is at most 7"""
    if not op.is_on_tensors:
        raise Decline("it does not work on tensors")
    if any(multiple < 1 for multiple in how.multiples.values()):
        raise Decline("a multiple is not positive")
    loops = _padded_loops(op, how)
    targets = [_padded_dims(op, position, loops, how) for position in range(len(op.operands))]
    extents = op.static_loop_sizes
    growing = [i for i, (size, multiple) in loops.items() if size != extents[i] or multiple > 1]
    paddings = checked_paddings(op, growing, how.values)
    nofold = {position for position, flag in enumerate(how.nofold) if flag}
    wanted = [i for i, each in enumerate(op.operands) if _needs_pad(each, targets[i], i in nofold)]
    if lacking := [position for position in wanted if paddings[position] is None]:
        raise Decline(f"there is no padding value for operand #{lacking[0]}")
    types = list(op.operand_types)
    for position in wanted:
        old = op.operands[position].ranked_type
        grown = {dim: target.size for dim, target in targets[position].items()}
        types[position] = old.with_shape(grown.get(dim, n) for dim, n in enumerate(old.shape))
    if fault := find_mismatch(tuple(op.indexing_maps), op.num_loops, tuple(types)):
        raise Decline(f"the padded operands would not fit each other: {fault}")

    in_place = [how.copy_back != "linalg.copy" and _can_overwrite(op, init) for init in op.inits]
    sizes = op.operand_sizes(rewriter) if how.stays_dynamic else None
    rewriter, operands = rewriter.after(op), list(op.operands)
    for position in wanted:
        operand, padding = operands[position], paddings[position]
        assert padding is not None
        value = rewriter.constant(padding, operand.ranked_type.element)
        full = _full_sizes(rewriter, operand, targets[position], sizes[position] if sizes else ())
        operands[position] = pad_to(rewriter, operand, full, value, position in nofold)
    padded, results = run_on_padded(op, rewriter, operands)
    copies = []
    if how.copy_back != "none":
        for result, init, is_in_place in zip(results, op.inits, in_place, strict=True):
            copies.append(rewriter.insert(_copy(result, init, is_in_place)))
    rewriter.replace(op, [copy.result for copy in copies] or results)
    pads = filter(None, (operand.defined_by(tensor.Pad) for operand in operands))
    return Padded(padded, list(pads), copies)


def run_on_padded(
    op: linalg.StructuredOp, builder: Builder, operands: Sequence[Value]
) -> tuple[linalg.StructuredOp, list[Value]]:
    """A copy of the op on these operands, and its results without their padding."""
    boxes = map(shaped.corner_of, op.result_sizes(builder))
    padded = builder.insert(op.with_operands(operands))
    return padded, [
        builder.emit(tensor.ExtractSlice.create(result, *box))
        for result, box in zip(padded.results, boxes, strict=True)
    ]


def _padded_loops(op: linalg.StructuredOp, how: Padding) -> dict[int, _PaddedSize]:
    targets = {}
    for loop, multiple in how.multiples.items():
        if loop not in range(op.num_loops):
            raise Decline(f"it has no loop {loop}")
        places = [
            (operand, dim)
            for operand, map in zip(op.operands, op.indexing_maps, strict=True)
            for dim, index in enumerate(map.results)
            if index is Dim(loop)
        ]
        is_dynamic = all(operand.ranked_type.shape[dim] == DYNAMIC for operand, dim in places)
        if how.stays_dynamic and is_dynamic:
            targets[loop] = _PaddedSize(DYNAMIC, multiple)
            continue
        bounds = [bound for place in places if (bound := _size_bound(*place)) is not None]
        if not bounds:
            raise Decline(f"the size of loop {loop} has no constant bound")
        targets[loop] = _PaddedSize(round_up(max(min(bounds), 0), multiple))
    return targets


def _padded_dims(
    op: linalg.StructuredOp, position: int, loops: Mapping[int, _PaddedSize], how: Padding
) -> dict[int, _PaddedSize]:
    targets = {}
    for dim, index in enumerate(op.indexing_maps[position].results):
        if isinstance(index, Dim) and index.position in loops:
            targets[dim] = loops[index.position]
        elif padded := [loop for loop in loops if loop in index.dims]:
            bound = _size_bound(op.operands[position], dim)
            sizes = [loops[i].size if i in loops else n for i, n in enumerate(op.static_loop_sizes)]
            if bound is None or any(sizes[loop] == DYNAMIC for loop in index.dims):
                raise Decline(f"the index `{index}` has no constant bound")
            least = round_up(bound, how.multiples[padded[-1]])
            last = int(index.evaluate([size - 1 for size in sizes]))
            targets[dim] = _PaddedSize(max(least, last + 1))
    return targets


def _size_bound(value: Value, dim: int) -> int | None:
    while (size := value.ranked_type.shape[dim]) == DYNAMIC:
        match value.owner:
            case tensor.ExtractSlice(kept_sizes=sizes) | Sized(sizes=sizes):
                return upper_bound(sizes[dim])
            case shaped.DestinationStyle() as owner:
                value = owner.tied_init(value)
            case tensor.Cast(source=source) if indexed_shape(source.type):
                value = source
            case _:
                return None
    return size


def _needs_pad(operand: Value, targets: Mapping[int, _PaddedSize], nofold: bool) -> bool:
    shape = indexed_shape(operand.type)
    if nofold:
        return isinstance(operand.type, TensorType)
    return any(shape[dim] == DYNAMIC or shape[dim] != each.size for dim, each in targets.items())


def _full_sizes(
    builder: Builder, operand: Value, targets: Mapping[int, _PaddedSize], sizes: Sequence[Mixed]
) -> list[Mixed]:
    full: list[Mixed] = []
    for dim, old in enumerate(operand.ranked_type.shape):
        size, multiple = targets.get(dim, (old, 1))
        if size != DYNAMIC:
            full.append(size)
        elif dim in targets:
            rounded = Symbol(0).ceildiv(multiple) * multiple
            full.append(builder.as_value(affine.composed_apply(builder, rounded, [sizes[dim]])))
        else:
            full.append(shaped.size_of(builder, operand, dim))
    return full


def _can_overwrite(op: linalg.StructuredOp, init: Value) -> bool:
    """Whether the init's buffer is free for the result, as `materialize_in_destination` demands."""
    is_read_only = isinstance(init.owner, bufferization.ToTensor) and not init.owner.writable
    if init.constant is not None or is_read_only or op.inits.count(init) > 1:
        return False
    outer: Operation = op
    while outer.block is not init.block and outer.parent:
        if isinstance(outer := outer.parent, LoopLike):
            return False  # the next iteration needs the init again
    others = (user for user in init.users if user is not op and not isinstance(user, tensor.Dim))
    return outer.block is init.block and all(
        user.block is outer.block and user.is_before(outer) for user in others
    )


def _copy(source: Value, dest: Value, is_in_place: bool) -> Operation:
    if not is_in_place:
        return linalg.Copy.create([source], [dest])
    return bufferization.MaterializeInDestination.build(
        source=source, dest=dest, outputs=[dest.type]
    )

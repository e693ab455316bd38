"""Moving a producer into a loop that already exists, one use at a time."""

import math
from collections.abc import Iterator

from pyopt.dialects import linalg, scf, shaped, tensor
from pyopt.ir import DYNAMIC, BlockArgument, Operation, Value
from pyopt.ir.dominance import Dominance
from pyopt.ir.values import constant_int
from pyopt.rewrite import Decline, Rewriter
from pyopt.transforms.tiling.box import box_of, lists_of
from pyopt.transforms.tiling.indices import formula_of, inputs_of
from pyopt.transforms.tiling.kinds import check_repeatable, compute_slice, tileable
from pyopt.transforms.tiling.loops import Loop, counters_of, set_init


def fuse_into(
    rewriter: Rewriter, producer: Operation, container: Operation
) -> tuple[Operation, Operation]:
    """Give one use inside the container its own copy of the producer, tiled if the use is a slice.

    Returns the copy, and the container or the loop with one more result that has replaced it.
    """
    if producer.is_registered:  # of an unknown op, the script's author knows more than we do
        check_repeatable(producer)
    try:
        return _fuse_slice(rewriter, producer, container)
    except Decline:
        if any(user is container for result in producer.results for user in result.users):
            return _fuse_destination(rewriter, producer, container), container
    uses = (use for result in producer.results for use in result.uses)
    user, position = next(use for use in uses if container.contains(use[0]))
    copy = rewriter.before(_outside_terminator(user)).clone(producer)
    rewriter.set_operand(user, position, copy.results[user.operands[position].index])
    return copy, container


def _outside_terminator(op: Operation) -> Operation:
    return op.parent if isinstance(op.parent, scf.InParallel) else op


def _fuse_slice(
    rewriter: Rewriter, producer: Operation, container: Operation
) -> tuple[Operation, Operation]:
    """The container takes a slice of a result."""
    slice = _first_slice([user for each in producer.results for user in each.users], container)
    result, kind = slice.source, tileable(producer)
    kind.check_slice(result.index, slice)
    # Writing to the tensor that the loop carries saves a buffer, where that is as good as the init.
    inits = {
        number: argument
        for number, init in enumerate(getattr(producer, "inits", ()))
        for argument in getattr(slice.parent, "iter_args", ())
        if init in _origins(argument)
        and (not kind.reads_init(number) or _owns_tile(slice, argument, container))
    }
    later = _later_uses(result, container)
    shares = bool(later) and isinstance(producer, linalg.Generic) and _covers(slice, container)
    box = box_of(slice)
    part, value = compute_slice(rewriter, result, slice, inits)
    rewriter.replace(slice, value)
    if not shares:
        return part.op, container
    assert isinstance(container, scf.Forall) and isinstance(producer, linalg.Generic)
    loop = _with_output(rewriter, container, producer.tied_init(result))
    output, init = loop.iter_args[-1], loop.inits[-1]
    for user, position in init.uses:
        if _comes_with(user, part.op, loop):
            rewriter.set_operand(user, position, output)
    insertion = tensor.ParallelInsertSlice.create(part.values[result.index], output, *lists_of(box))
    rewriter.at_start(loop.terminator.body).insert(insertion)
    for user, position in later:
        rewriter.set_operand(user, position, loop.results[-1])
    return part.op, loop


def _comes_with(user: Operation, part: Operation, loop: scf.Forall) -> bool:
    """Whether a user of the init only measures it, or is the slice that the part writes to."""
    assert isinstance(part, shaped.DestinationStyle)
    if user.block is not loop.body:
        return False
    return isinstance(user, tensor.Dim) or any(init.owner is user for init in part.inits)


def _fuse_destination(rewriter: Rewriter, producer: Operation, loop: Operation) -> Operation:
    """A result is the initial value of a shared output, of which each iteration updates a slice."""
    if not isinstance(loop, scf.Forall) or not isinstance(producer, shaped.DestinationStyle):
        raise Decline("the producer is an operand of the containing op itself")
    shared = [i for i, init in enumerate(loop.inits) if init.owner is producer]
    if not shared:
        raise Decline("the producer gives a bound of the loop")
    result, output = loop.inits[shared[-1]], loop.iter_args[shared[-1]]
    slice = _first_slice(output.users, loop)
    tileable(producer).check_slice(result.index, slice)
    if not _owns_tile(slice, output, loop) or not _may_cover(slice, loop):
        raise Decline("the iterations do not each update their own part of the producer's result")
    if any(user is not slice and _reads_elements(user, output) for user in output.users):
        raise Decline("the loop reads the producer's result in more than one place")
    part, value = compute_slice(rewriter, result, slice, {result.index: output})
    rewriter.replace(slice, value)
    set_init(rewriter, loop, shared[-1], producer.tied_init(result))
    return part.op


def _first_slice(users: list[Operation], container: Operation) -> tensor.ExtractSlice:
    for user in users:
        if isinstance(user, tensor.ExtractSlice) and container.contains(user):
            return user
    raise Decline("the containing op takes no slice of the producer's result")


def _origins(value: Value) -> Iterator[Value]:
    """What a loop-carried value starts as, in its loop and then in those around it."""
    while isinstance(value, BlockArgument) and isinstance(loop := value.block.parent, Loop):
        if value not in loop.iter_args:
            return
        value = loop.inits[loop.iter_args.index(value)]
        yield value


def _owns_tile(slice: tensor.ExtractSlice, carried: Value, container: Operation) -> bool:
    """Whether the slice is just the box that this iteration, and no other, writes to the tensor."""
    box = [list(map(formula_of, span)) for span in box_of(slice)]
    writes = [op for op in carried.users if isinstance(op, tensor.SliceInsertion)]
    if len(writes) != 1 or [list(map(formula_of, span)) for span in box_of(writes[0])] != box:
        return False
    moving = inputs_of(slice.offsets)
    loop = slice.parent
    while loop is not None and container.contains(loop):
        if isinstance(loop, Loop) and not moving.issuperset(counters_of(loop)):
            return False
        loop = loop.parent
    return True


def _may_cover(slice: tensor.ExtractSlice, loop: scf.Forall) -> bool:
    """False if the constants show that the slices of all iterations miss some element."""
    counts, sizes = list(map(constant_int, loop.upper_bounds)), list(map(constant_int, slice.sizes))
    total = slice.source.ranked_type.size
    if total == DYNAMIC or None in counts + sizes or not loop.is_normalized:
        return True
    return math.prod(filter(None, counts + sizes)) >= total


def _covers(slice: tensor.ExtractSlice, loop: Operation) -> bool:
    """Whether the slices of all iterations tile their source, as they tile one of the outputs."""
    return (
        isinstance(loop, scf.Forall)
        and slice.parent is loop
        and _may_cover(slice, loop)
        and any(
            output.ranked_type.shape == slice.source.ranked_type.shape
            and _owns_tile(slice, output, loop)
            for output in loop.iter_args
        )
    )


def _reads_elements(user: Operation, output: Value) -> bool:
    if isinstance(user, tensor.ExtractSlice):
        return not all(_is_overwritten(op, position) for op, position in user.result.uses)
    if isinstance(user, tensor.ParallelInsertSlice):
        return user.source is output
    return not isinstance(user, tensor.Dim)


def _is_overwritten(op: Operation, position: int) -> bool:
    if not isinstance(op, linalg.StructuredOp) or position not in op.init_positions:
        return False
    return not tileable(op).reads_init(op.init_positions.index(position))


def _later_uses(value: Value, loop: Operation) -> list[tuple[Operation, int]]:
    """The uses that could take a result of the loop instead."""
    dominance = Dominance()
    return [
        (user, position)
        for user, position in value.uses
        if loop.results and dominance.is_available(loop.results[0], user)
    ]


def _with_output(rewriter: Rewriter, loop: scf.Forall, init: Value) -> scf.Forall:
    """Replace the loop by one with a further shared output, to which nothing is written yet."""
    wider = loop.with_fields(
        inits=[*loop.inits, init],
        outputs=[*loop.result_types, init.type],
        region=loop.region.take_blocks(),
    )
    wider.body.add_argument(init.type, init.location)
    rewriter.replace(loop, rewriter.before(loop).insert(wider).results[:-1])
    return wider

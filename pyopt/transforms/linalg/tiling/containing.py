"""Moving a producer into a loop that already exists, one use at a time."""

from typing import NamedTuple

from pyopt.analysis.ranges.coverage import reaches_every_element
from pyopt.dialects import linalg, scf, shaped, tensor
from pyopt.ir import Operation, Value
from pyopt.ir.dominance import Dominance
from pyopt.ir.interfaces import LoopLike
from pyopt.rewrite import Decline, Rewriter
from pyopt.transforms.linalg.tiling import loop_slices
from pyopt.transforms.linalg.tiling.base import Part
from pyopt.transforms.linalg.tiling.kinds import compute_slice, is_repeatable, loops_of
from pyopt.transforms.linalg.tiling.loops import set_init


class Fused(NamedTuple):
    copy: Operation
    container: Operation  # or the loop with one more result that has replaced it


def fuse_into(rewriter: Rewriter, producer: Operation, container: Operation) -> Fused:
    """Give one use inside the container its own copy of the producer, tiled if it is a slice."""
    # Of an unknown op, the script's author knows more than we do.
    if producer.is_registered and not is_repeatable(producer):
        raise Decline(
            f"{producer.name} cannot be repeated elsewhere: it has effects or reads its loop"
        )
    users = [user for result in producer.results for user in result.users]
    try:
        slice = _first_slice(users, container)
        loops_of(producer).check_slice(slice.source.index, slice)
    except Decline:
        fuse = _fuse_destination if container in users else _fuse_whole
        return Fused(fuse(rewriter, producer, container), container)
    return _fuse_slice(rewriter, producer, slice, container)


def _first_slice(users: list[Operation], container: Operation) -> tensor.ExtractSlice:
    for user in users:
        if isinstance(user, tensor.ExtractSlice) and container.contains(user):
            return user
    raise Decline("the containing op takes no slice of the producer's result")


def _fuse_whole(rewriter: Rewriter, producer: Operation, container: Operation) -> Operation:
    uses = (use for result in producer.results for use in result.uses)
    user, position = next(use for use in uses if container.contains(use[0]))
    copy = rewriter.before(scf.outside_in_parallel(user)).clone(producer)
    rewriter.set_operand(user, position, copy.results[user.operands[position].index])
    return copy


def _fuse_destination(rewriter: Rewriter, producer: Operation, loop: Operation) -> Operation:
    """A result is the initial value of a shared output, of which each iteration updates a slice."""
    if not isinstance(loop, scf.Forall) or not isinstance(producer, shaped.DestinationStyle):
        raise Decline("the producer is an operand of the containing op itself")
    shared = [i for i, init in enumerate(loop.inits) if init.owner is producer]
    result, output = loop.inits[shared[-1]], loop.iter_args[shared[-1]]
    slice = _first_slice(output.users, loop)
    loops_of(producer).check_slice(result.index, slice)
    if not loop_slices.owns_tile(slice, output, loop) or not loop_slices.may_cover(slice, loop):
        raise Decline("the iterations do not each update their own part of the producer's result")
    if any(user is not slice and loop_slices.reads_elements(user, output) for user in output.users):
        raise Decline("the loop reads the producer's result in more than one place")

    # Unless every element is certain to be written, the loop still starts from the whole result.
    is_covered = slice.parent is loop and reaches_every_element(slice, loop)
    is_redundant = not loops_of(producer).reads_init(result.index)
    inits = {result.index: output} if is_covered or is_redundant else {}
    part, value = compute_slice(rewriter, result, slice, inits)
    rewriter.replace(slice, value)
    if is_covered:
        set_init(rewriter, loop, shared[-1], producer.tied_init(result))
    return part.op


def _fuse_slice(
    rewriter: Rewriter, producer: Operation, slice: tensor.ExtractSlice, container: Operation
) -> Fused:
    """If the slices add up to a result that is needed later too, the loop gives that as well."""
    result, box, inits = slice.source, slice.box, _carried_inits(producer, slice, container)
    is_complete = isinstance(container, scf.Forall) and loop_slices.covers(slice, container)
    part, value = compute_slice(rewriter, result, slice, inits)
    rewriter.replace(slice, value)
    if is_complete and isinstance(producer, linalg.Generic) and isinstance(container, scf.Forall):
        container = _yield_for_later_uses(rewriter, container, producer, result, part, box)
    return Fused(part.op, container)


def _carried_inits(
    producer: Operation, slice: tensor.ExtractSlice, container: Operation
) -> dict[int, Value]:
    """The tensors that the loop carries and that are as good as an init. Each saves a buffer."""
    if not isinstance(producer, shaped.DestinationStyle) or not isinstance(slice.parent, LoopLike):
        return {}
    nest = loops_of(producer)
    return {
        number: carried
        for number, init in enumerate(producer.inits)
        for _, carried, _, _ in slice.parent.carried()
        if init in loop_slices.origins(carried)
        and (not nest.reads_init(number) or loop_slices.owns_tile(slice, carried, container))
    }


def _yield_for_later_uses(
    rewriter: Rewriter,
    loop: scf.Forall,
    producer: linalg.Generic,
    result: Value,
    part: Part,
    box: shaped.Box,
) -> scf.Forall:
    """Collect the parts in a further shared output, for the result's users after the loop."""
    dominance = Dominance()
    later = [use for use in result.uses if dominance.is_available(loop.results[0], use[0])]
    if not later:
        return loop
    init = producer.tied_init(result)
    loop = _with_output(rewriter, loop, init)
    output = loop.iter_args[-1]
    for user, position in init.uses:
        if user.block is loop.body and _is_dim_or_init_of(user, part.op):
            rewriter.set_operand(user, position, output)
    insertion = tensor.ParallelInsertSlice.create(part.values[result.index], output, *box)
    rewriter.at_start(loop.terminator.body).insert(insertion)
    rewriter.redirect(later, loop.results[-1])
    return loop


def _is_dim_or_init_of(user: Operation, part: Operation) -> bool:
    """Whether a user of the init only measures it, or is the slice that the part writes to."""
    assert isinstance(part, shaped.DestinationStyle)
    return isinstance(user, tensor.Dim) or any(init.owner is user for init in part.inits)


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

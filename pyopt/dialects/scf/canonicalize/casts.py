"""Lets a loop carry a tensor with all its known sizes, by moving a cast from before it to after."""

from pyopt.dialects import shaped, tensor
from pyopt.dialects.scf import For, Forall
from pyopt.dialects.scf.regions import insertions_of
from pyopt.ir import BlockArgument, Type, Value
from pyopt.rewrite import Decline, PatternSet, Replacement, Rewriter
from pyopt.rewrite.carrying import with_results

patterns = PatternSet()


@patterns.add
def move_cast_into_loop(op: For, rewriter: Rewriter) -> Replacement:
    """for iter_args(%a = cast %x) { ...; yield %y }
    -> cast (for iter_args(%b = %x) { %a = cast %b; ...; yield (cast %y) })
    """
    candidates = [
        (result.index, source)
        for result, init in zip(op.results, op.inits, strict=True)
        if result.has_one_use and (source := _before_forgetful_cast(init)) is not init
    ]
    if not candidates:
        raise Decline("no single-use result starts as a cast that forgets sizes")
    for position, source in candidates:
        if _keeps_shape(op.terminator.values[position], op.iter_args[position], source.type):
            break
    else:
        raise Decline("an iteration may change the shape of the tensor")

    op.inits = [source if i == position else init for i, init in enumerate(op.inits)]
    loop = with_results(rewriter, op, [init.type for init in op.inits])
    _retype_argument(rewriter, loop.iter_args[position], source.type)
    end = loop.terminator
    cast = rewriter.before(end).emit(tensor.Cast.create(end.values[position], source.type))
    rewriter.set_operand(end, position, cast)
    return shaped.cast_each(rewriter, loop.results, op.result_types)


@patterns.add
def move_casts_into_forall(op: Forall, rewriter: Rewriter) -> Replacement:
    """forall shared_outs(%a = cast %x) {...} -> cast (forall shared_outs(%b = %x) {...})"""
    inits = [_before_forgetful_cast(init) for init in op.inits]
    if inits == op.inits:
        raise Decline("no shared output is a cast that forgets sizes")
    for each in insertions_of(op):
        shape = inits[each.dest.index - op.rank].ranked_type.shape
        if fault := shaped.bounds_fault(shape, each.offsets, each.sizes, each.strides):
            raise Decline(fault)

    op.inits = inits
    loop = with_results(rewriter, op, [init.type for init in inits])
    destinations = {each: each.dest for each in insertions_of(loop)}
    for argument, init in zip(reversed(loop.iter_args), reversed(inits), strict=True):
        if argument.type is not init.type:
            _retype_argument(rewriter, argument, init.type)
    for insertion, dest in destinations.items():
        rewriter.update(insertion, dest=dest)
    return shaped.cast_each(rewriter, loop.results, op.result_types)


def _keeps_shape(value: Value, argument: Value, type: Type) -> bool:
    """Whether the value has the sizes of `type`, provided that the block argument does."""
    while value is not argument and not shaped.keeps_static_sizes(type, value.type):
        match value.owner:
            case shaped.DestinationStyle() as update:
                value = update.tied_init(value)
            case tensor.Cast() as cast:
                value = cast.source
            case For() as inner if _keeps_shape(
                inner.terminator.values[value.index], inner.iter_args[value.index], type
            ):
                value = inner.inits[value.index]
            case _:
                return False
    return True


def _before_forgetful_cast(value: Value) -> Value:
    """As `shaped.before_cast`, for a cast of a tensor that does change its type."""
    source = shaped.before_cast(value) if value.defined_by(tensor.Cast) else value
    return value if source.type is value.type else source


def _retype_argument(rewriter: Rewriter, argument: BlockArgument, type: Type) -> None:
    """Its users get a cast back to the type that it had."""
    cast = rewriter.at_start(argument.block).insert(tensor.Cast.create(argument, argument.type))
    rewriter.replace_uses(argument, cast.result, unless_in=cast)
    argument.type = type

"""`scf.for`, and the casts around it."""

from pyopt.dialects import shaped, tensor
from pyopt.dialects.scf import For, Forall
from pyopt.dialects.scf.canonicalize.surgery import inline_body, is_empty, is_inside, with_results
from pyopt.dialects.scf.canonicalize.trip_counts import trip_count
from pyopt.ir import BlockArgument, Type, Value
from pyopt.rewrite import Decline, PatternSet, Replacement, Rewriter

patterns = PatternSet()


@patterns.add
def remove_trivial_loop(op: For, rewriter: Rewriter) -> Replacement:
    """for %i = 0 to 1 step 1 { use(%i) } -> use(0)

    A loop that never runs gives its inits, and an empty one what it yields from outside.
    """
    count = trip_count(op.lower_bound, op.upper_bound, op.step, op.is_unsigned)
    if count is None:
        raise Decline("the number of iterations is not known")
    if count == 0:
        return op.inits
    if count == 1:
        return inline_body(rewriter, op.body, [op.lower_bound, *op.inits])
    if not is_empty(op.body) or any(is_inside(value, op) for value in op.terminator.values):
        raise Decline(f"the loop has work to do {count} times")
    return op.terminator.values


@patterns.add
def move_cast_into_loop(op: For, rewriter: Rewriter) -> Replacement:
    """for iter_args(%a = cast %x) { ...; yield %y }
    -> cast (for iter_args(%b = %x) { %a = cast %b; ...; yield (cast %y) })
    """
    candidates = [
        (result.index, source)
        for result, init in zip(op.results, op.inits, strict=True)
        if result.has_one_use and (source := before_forgetful_cast(init)) is not init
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
    retype_argument(rewriter, loop.iter_args[position], source.type)
    end = loop.terminator
    cast = rewriter.before(end).emit(tensor.Cast.create(end.values[position], source.type))
    rewriter.set_operand(end, position, cast)
    return cast_results(rewriter, loop, op.result_types)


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


def before_forgetful_cast(value: Value) -> Value:
    """The source of a cast that only forgets sizes; any other value as it is."""
    cast = value.defined_by(tensor.Cast)
    return (
        cast.source if cast and cast.only_forgets and cast.source.type is not value.type else value
    )


def retype_argument(rewriter: Rewriter, argument: BlockArgument, type: Type) -> tensor.Cast:
    """Its users get a cast back to the type that it had."""
    cast = rewriter.at_start(argument.block).insert(tensor.Cast.create(argument, argument.type))
    rewriter.replace_uses(argument, cast.result, unless_in=cast)
    argument.type = type
    return cast


def cast_results(rewriter: Rewriter, loop: For | Forall, types: tuple[Type, ...]) -> list[Value]:
    return [
        result if result.type is type else rewriter.emit(tensor.Cast.create(result, type))
        for result, type in zip(loop.results, types, strict=True)
    ]

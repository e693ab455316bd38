"""The size of a carried tensor is that of its init, if no iteration changes it."""

from pyopt.dialects import shaped, tensor
from pyopt.ir import BlockArgument, Value
from pyopt.ir.interfaces import Carried, LoopLike
from pyopt.rewrite import Decline, NoMatch, Rewriter, pattern


@pattern
def size_of_carried_value(op: shaped.Dim, rewriter: Rewriter) -> None:
    """for iter_args(%a = %x) { dim %a; yield (insert_slice ... into %a) } -> dim %x"""
    if (carried := _carried_as(op.source)) is None:
        raise NoMatch("no loop carries the operand")
    if not _keeps_shape(carried):
        raise Decline("an iteration may yield a value of another shape")
    rewriter.update(op, source=carried.init)


def _carried_as(value: Value) -> Carried | None:
    """Where the value is an argument or a result of a sequential loop."""
    loop = value.block.parent if isinstance(value, BlockArgument) else value.owner
    carried = loop.carried() if isinstance(loop, LoopLike) else ()
    sequential = (each for each in carried if each.yielded and each.result)
    return next((each for each in sequential if value in (each.argument, each.result)), None)


def _keeps_shape(carried: Carried) -> bool:
    value = carried.yielded
    while value is not None and value is not carried.argument:
        if insertion := value.defined_by(tensor.InsertSlice):
            value = insertion.dest
        elif value.owner and (inner := _carried_as(value)) and _keeps_shape(inner):
            value = inner.init
        else:
            return False
    return True

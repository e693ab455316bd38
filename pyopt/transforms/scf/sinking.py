"""Moves an op into the one branch that needs it, so that it runs only when that does."""

from pyopt.analysis.graphs import reachable
from pyopt.dialects import scf, shaped
from pyopt.ir import Operation, Region, Value
from pyopt.ir.types import index
from pyopt.rewrite import Decline, Rewriter, pattern


@pattern
def sink_into_branches(op: scf.If | scf.IndexSwitch, rewriter: Rewriter) -> None:
    """%x = mul %a, %b; if %c { use(%x) } -> if %c { %x = mul %a, %b; use(%x) }"""
    if not sum(_sink_into(region, rewriter) for region in op.regions if region.blocks):
        raise Decline("all that its branches use is used elsewhere too, or cannot move")


def _sink_into(region: Region, rewriter: Rewriter) -> int:
    """Gives the number of ops moved. Each may free those that it uses to follow it."""
    pending, count = list(region.entry), 0
    while pending:
        for operand in pending.pop().operands:
            op = operand.owner
            if op and op.block is not region.entry and _may_sink(op, region):
                rewriter.at_start(region.entry).move(op)
                pending.append(op)
                count += 1
    return count


def _may_sink(op: Operation, region: Region) -> bool:
    users = (user for result in op.results for user, _ in result.use_set)
    if not all(map(region.entry.ancestor_of, users)) or op.contains(region.parent):
        return False
    if op.all_effects() or op.is_context_dependent:
        return False
    return _is_symbol_anywhere(op) or not any(map(_reaches_affine_op, op.results))


def _is_symbol_anywhere(op: Operation) -> bool:
    """Any other op gives a valid affine symbol only at the top of a function."""
    if isinstance(op, shaped.Dim):
        return op.source.owner is None
    return op.is_speculatable() and not op.regions and {*op.operand_types} <= {index}


def _reaches_affine_op(value: Value) -> bool:
    """Whether it is an index that an affine op uses, directly or through other indices."""

    def users(each: Value) -> list[Operation]:
        return each.users if each.type is index else []

    derived = reachable([value], lambda each: (r for user in users(each) for r in user.results))
    return any(user.dialect == "affine" for each in derived for user in users(each))

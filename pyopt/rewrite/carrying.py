"""Changes which values an op carries through its regions."""

from collections.abc import Collection, Iterable
from typing import TypeVar

from pyopt.ir import Operation, Type, Value
from pyopt.ir.interfaces import LoopLike, RegionBranch
from pyopt.rewrite.rewriter import Rewriter

OpT = TypeVar("OpT", bound=Operation)
LoopT = TypeVar("LoopT", bound=LoopLike)


def with_results(rewriter: Rewriter, op: OpT, types: Iterable[Type]) -> OpT:
    """A new op that takes over this one's operands, attributes and regions."""
    regions = [region.take_blocks() for region in op.regions]
    return rewriter.insert(type(op)(op.operands, types, op.all_attributes, regions))


def drop_results(rewriter: Rewriter, op: OpT, unused: Collection[Value]) -> OpT:
    """Replaces the op with one that lacks these results, if it has any of them."""
    kept = [result for result in op.results if result not in unused]
    if len(kept) == len(op.results):
        return op
    slimmer = with_results(rewriter.before(op), op, [result.type for result in kept])
    slimmer.location = op.location
    for result, replacement in zip(kept, slimmer.results, strict=True):
        rewriter.replace_uses(result, replacement)
    rewriter.erase(op)
    return slimmer


def set_last_operands(op: Operation, start: int, values: Iterable[Value]) -> None:
    """Replace the operands from `start` on, which lie in the op's last list of them."""
    group = op.schema.operands[-1]
    first, _, _ = group.span(op).indices(len(op.operands))
    setattr(op, group.name, [*op.operands[first:start], *values])


def carry_another(rewriter: Rewriter, loop: LoopT, init: Value, yielded: Value) -> LoopT:
    """Replaces the loop with one that also carries this, and uses it wherever it used `init`."""
    body = loop.loop_regions()[0].entry
    for source, value in (loop, init), (body.terminator, yielded):
        set_last_operands(source, len(source.operands), [value])
    argument = body.add_argument(init.type, init.location)
    for user, position in init.uses:
        if loop.contains(user.parent):
            rewriter.set_operand(user, position, argument)
    wider = with_results(rewriter.before(loop), loop, [*loop.result_types, init.type])
    rewriter.replace(loop, wider.results[:-1])
    return wider


def continue_in_copy(rewriter: Rewriter, loop: LoopT) -> LoopT:
    """A copy after the loop, which starts from its results and takes over their uses."""
    copy = rewriter.after(loop).clone(loop)
    for result, final in zip(loop.results, copy.results, strict=True):
        rewriter.replace_uses(result, final)
    set_last_operands(copy, len(copy.operands) - len(copy.results), loop.results)
    return copy


def drop_inputs(rewriter: Rewriter, op: RegionBranch, dead: Collection[Value]) -> None:
    """Remove unused results and arguments of regions, and the operands that become them.

    The inputs that one operand becomes must go together.
    """
    passed = {
        (flow.source, flow.start): [
            value
            for value, input in zip(flow.operands, flow.inputs, strict=True)
            if input not in dead
        ]
        for flow in op.flows()
    }
    for (source, start), values in passed.items():
        if values != source.operands[start:]:
            set_last_operands(source, start, values)
            rewriter.modified(source)
    for block in (region.entry for region in op.regions if region.blocks):
        block.erase_arguments([each.index for each in block.arguments if each in dead])
    drop_results(rewriter, op, dead)

"""Patterns on the values that scf's region branch ops pass into, between and out of their regions.

An input is what receives such a value: a result or a block argument (a successor input, upstream).
"""

from collections import defaultdict
from collections.abc import Hashable

from pyopt.dialects.scf import ExecuteRegion, For, If, IndexSwitch, While
from pyopt.dialects.scf.regions import is_inside
from pyopt.ir import Value
from pyopt.ir.values import Use
from pyopt.rewrite import Decline, PatternSet, Rewriter
from pyopt.rewrite.carrying import drop_inputs

patterns = PatternSet()

_RegionBranchOp = ExecuteRegion | For | If | IndexSwitch | While


def _sources(op: _RegionBranchOp) -> dict[Value, list[Use]]:
    """For each input, the operands that may become it."""
    sources = defaultdict(list)
    for flow in op.flows():
        for position, input in enumerate(flow.inputs, flow.start):
            sources[input].append((flow.source, position))
    return dict(sources)


def _origins(sources: dict[Value, list[Use]]) -> dict[Value, set[Value]]:
    """For each input, the other values that reach it, directly or by way of more inputs.

    At most two are listed: callers only ask whether there is exactly one.
    """
    feeds = defaultdict(list)
    for input, uses in sources.items():
        for user, position in uses:
            feeds[user.operands[position]].append(input)
    origins: dict[Value, set[Value]] = {input: set() for input in sources}
    pending = [(value, value) for value in feeds if value not in sources]
    while pending:
        origin, value = pending.pop()
        for input in feeds.get(value, ()):
            if origin not in origins[input] and len(origins[input]) < 2:
                origins[input].add(origin)
                pending.append((origin, input))
    return origins


@patterns.add
def forward_invariant_values(op: _RegionBranchOp, rewriter: Rewriter) -> None:
    """%r = for iter_args(%a = %x) { use(%a); yield %a } -> use(%x), and %x for %r"""
    invariants = [
        (input, origin)
        for input, origins in _origins(_sources(op)).items()
        if input.is_used and len(origins) == 1
        for origin in origins
        if not is_inside(origin, op)
    ]
    if not invariants:
        raise Decline("no value that it carries always equals one from outside")
    for input, origin in invariants:
        rewriter.replace_uses(input, origin)


@patterns.add
def merge_duplicate_values(op: _RegionBranchOp, rewriter: Rewriter) -> None:
    """%r:2 = if { yield %x, %x } else { yield %y, %y } -> %r#0 for %r#1"""
    firsts: dict[Hashable, Value] = {}
    duplicates = []
    for input, uses in _sources(op).items():
        given = [user.operands[position] for user, position in uses]
        first = firsts.setdefault((input.owner or input.block, *given), input)
        if first is not input and input.is_used:
            duplicates.append((input, first))
    if not duplicates:
        raise Decline("no two values that it carries are always equal")
    for input, first in duplicates:
        rewriter.replace_uses(input, first)


@patterns.add
def drop_unused_values(op: _RegionBranchOp, rewriter: Rewriter) -> None:
    """%r:2 = if { yield %x, %y } ..., where %r#0 is unused -> %r = if { yield %y } ..."""
    sources = _sources(op)
    needed = {use for input, uses in sources.items() if input.is_used for use in uses}
    # The inputs that one operand feeds stay or go together.
    dead = {input for input, uses in sources.items() if needed.isdisjoint(uses)}
    if not dead:
        raise Decline("every value that it carries is used")
    drop_inputs(rewriter, op, dead)

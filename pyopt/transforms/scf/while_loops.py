"""Spells out the counting of an `scf.for`."""

from pyopt.dialects import arith, scf
from pyopt.ir import Block, Region
from pyopt.rewrite import Replacement, Rewriter, pattern


@pattern
def for_to_while(op: scf.For, rewriter: Rewriter) -> Replacement:
    """for %i = %a to %b step %s {A} -> while (%i = %a) { condition(%i < %b) } do { A; %i + %s }"""
    types, end = op.body.argument_types, op.terminator
    test, body = Block(types, op.location), Block(types, op.location)
    regions = Region(test), Region(body)
    loop = rewriter.insert(
        scf.While([op.lower_bound, *op.inits], types, op.all_attributes, regions)
    )

    before, predicate = rewriter.at_end(test), "ult" if op.is_unsigned else "slt"
    goes_on = before.emit(arith.CmpI.create(predicate, test.arguments[0], op.upper_bound))
    before.insert(scf.Condition([goes_on, *test.arguments]))

    after = rewriter.at_end(body)
    following = after.emit(arith.AddI.create(body.arguments[0], op.step))
    after.inline(op.body, body.arguments)
    rewriter.update(end, values=[following, *end.values])
    return loop.results[1:]

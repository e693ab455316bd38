"""Lets a loop carry the one row of a vector that it reads, where it yields copies of a row."""

from pyopt.analysis.loops import is_invariant, surely_runs
from pyopt.dialects import arith, scf, vector
from pyopt.ir import Operation
from pyopt.rewrite import Rewriter
from pyopt.rewrite.carrying import carry_another, drop_inputs
from pyopt.transforms.scf.invariants import move_invariants


def hoist_broadcasts(root: Operation, rewriter: Rewriter) -> None:
    """for iter_args(%v = %x) { broadcast f(extract %v[0]) }

    -> broadcast (for iter_args(%row = extract %x[0]) { f(%row) })
    """
    for loop in root.walk_post_order()[:-1]:
        if isinstance(loop, scf.For):
            move_invariants(loop, rewriter)
            for argument in loop.iter_args:
                if argument.has_one_use and isinstance(read := argument.users[0], vector.Extract):
                    loop = _carry_row(loop, read, rewriter)


def _carry_row(loop: scf.For, read: vector.Extract, rewriter: Rewriter) -> scf.For:
    if read.source not in loop.iter_args or not is_invariant(read, loop, [read.source]):
        return loop
    position = loop.iter_args.index(read.source)
    init, spread = loop.inits[position], loop.terminator.values[position].owner
    if not isinstance(spread, vector.Broadcast) or spread.source.type is not read.result.type:
        return loop

    rewriter.before(loop).move(read)
    rewriter.update(read, source=init)
    loop = carry_another(rewriter, loop, read.result, spread.source)
    after = rewriter.after(loop)
    whole = after.clone(spread, {spread.source: loop.results[-1]}).result
    if not surely_runs(loop):
        order = "ult" if loop.is_unsigned else "slt"
        runs = after.emit(arith.CmpI.create(order, loop.lower_bound, loop.upper_bound))
        whole = after.emit(arith.Select.create(runs, whole, init))
    rewriter.replace_uses(loop.results[position], whole)
    body = loop.body
    drop_inputs(rewriter, loop, [loop.iter_args[position], loop.results[position]])
    if not spread.is_used:
        rewriter.erase(spread)
    assert isinstance(body.parent, scf.For)
    return body.parent

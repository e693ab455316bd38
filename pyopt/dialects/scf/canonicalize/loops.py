"""`scf.for`."""

from pyopt.dialects.scf import For
from pyopt.dialects.scf.regions import is_empty, is_inside
from pyopt.dialects.scf.trip_counts import trip_count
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
        return rewriter.inline_body(op.body, [op.lower_bound, *op.inits])
    if not is_empty(op.body) or any(is_inside(value, op) for value in op.terminator.values):
        raise Decline(f"the loop has work to do {count} times")
    return op.terminator.values

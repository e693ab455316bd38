"""Tries patterns on one op, or once on every op."""

from collections.abc import Iterable

from pyopt.ir import Operation
from pyopt.ir.diagnostics import place_of
from pyopt.rewrite.builder import Listener
from pyopt.rewrite.observers import current_observers
from pyopt.rewrite.patterns import Decline, Pattern, PatternSet
from pyopt.rewrite.rewriter import Rewriter


def apply_first(
    patterns: Iterable[Pattern],
    op: Operation,
    listener: Listener | None = None,
    kind: type[Rewriter] = Rewriter,
) -> Pattern | None:
    """Rewrite the op with the first pattern that does not decline, and say which that was."""
    rewriter, observers = kind.at(op, listener), current_observers()
    for pattern in patterns:
        try:
            replacement = pattern.function(op, rewriter)
        except Decline as decline:
            for observer in observers:
                observer.declined(pattern, op, decline)
            continue
        except Exception as crash:
            crash.add_note(
                f"in the pattern {pattern.name}, on '{op.name}' at {place_of(op.location)}"
            )
            raise
        if replacement is not None:
            rewriter.replace(op, replacement)
        for observer in observers:
            observer.applied(pattern.name, op)
        return pattern
    return None


def apply_once(root: Operation, patterns: Iterable[Pattern]) -> None:
    """One walk over the ops inside `root`, with no folding and no second look."""
    candidates = PatternSet(patterns)
    for op in root.walk_post_order()[:-1]:
        if op.block is not None and (matching := candidates.matching(type(op))):
            apply_first(matching, op)


def erase_dead_ops(root: Operation) -> None:
    """Users come before what they use, so one walk is enough."""
    for op in reversed(root.walk()[1:]):
        if op.is_dead():
            op.erase()

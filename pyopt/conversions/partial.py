"""A conversion that changes no types, and takes some ops down to a few dialects."""

from collections.abc import Callable, Collection, Iterable

from pyopt.ir import Operation
from pyopt.rewrite import Pattern, PatternSet, convert


def convert_into(
    dialects: Collection[str],
    root: Operation,
    patterns: Iterable[Pattern],
    must_go: Callable[[Operation], bool] = lambda op: False,
) -> None:
    """On the way, the ops of all other dialects are folded, as they are by mlir-opt."""
    candidates = PatternSet(patterns)

    def is_legal(op: Operation) -> bool:
        return op.dialect in dialects and not candidates.matching(type(op))

    convert(root, candidates, is_legal=is_legal, must_go=must_go, fold=True)

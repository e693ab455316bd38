"""The patterns of `--canonicalize`: each dialect's `canonicalize.patterns`, and plugins' own."""

import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec

from pyopt.ir import Operation
from pyopt.ir.registry import DIALECTS
from pyopt.rewrite.patterns import Pattern, PatternFunction, PatternSet


class _CanonicalPatterns(PatternSet):
    """A dialect that has not been imported has no op in any IR, so its patterns are not loaded."""

    def __init__(self) -> None:
        super().__init__()
        self._by_dialect: dict[str, PatternSet] = {}
        self._of_plugins: list[Pattern] = []

    def __iter__(self) -> Iterator[Pattern]:
        for dialect in list(DIALECTS.values()):
            dialect.load()
        self._catch_up()
        return super().__iter__()

    def matching(self, kind: type[Operation]) -> list[Pattern]:
        if kind not in self._by_op:
            self._catch_up()
        return super().matching(kind)

    def include(self, pattern: Pattern) -> None:
        self._of_plugins.append(pattern)
        self._gather()

    def _catch_up(self) -> None:
        loaded = {each.module for each in DIALECTS.values() if each.module in sys.modules}
        for package in loaded - self._by_dialect.keys():
            home = f"{package}.canonicalize"
            patterns = import_module(home).patterns if find_spec(home) else PatternSet()
            self._by_dialect[package] = patterns
            self._gather()

    def _gather(self) -> None:
        sets = [self._by_dialect[package] for package in sorted(self._by_dialect)]
        self._patterns = [pattern for each in sets for pattern in each] + self._of_plugins
        self._by_op.clear()


PATTERNS = _CanonicalPatterns()


def canonical(function: PatternFunction) -> Pattern:
    """Decorator that makes a function a pattern, and has `--canonicalize` apply it."""
    PATTERNS.include(pattern := Pattern(function))
    return pattern

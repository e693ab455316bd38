"""Why patterns left ops alone, and how often each one fired."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pyopt.dialects import canonical_patterns
from pyopt.ir import Diagnostic, Operation
from pyopt.ir.diagnostics import report
from pyopt.passes import Instrumentation, Pass
from pyopt.rewrite import Decline, NoMatch, Pattern
from pyopt.rewrite.observers import RewriteObserver, observing

_FEW = 3  # more remarks than this that read the same become one


class _Miss(NamedTuple):
    pass_name: str
    pattern: str
    reason: str
    is_match: bool  # the ops were of the right kinds, and something else stood in the way

    def __str__(self) -> str:
        return f"{self.pattern} did not apply: {self.reason}"


class Explanation(Instrumentation, RewriteObserver):
    """`selection` is `all`, some patterns' names, or empty for the short account.

    The short account is about a pass's main patterns, not the canonical and housekeeping ones that
    are tried on many ops and meant for few. With `group_repeats` it says each thing only once.
    """

    def __init__(self, selection: str, group_repeats: bool) -> None:
        self.names = set(filter(None, selection.split(",")))
        self.group_repeats = group_repeats and not selection
        self._canonical = {pattern.name for pattern in canonical_patterns()}
        self._misses: dict[Operation, dict[str, _Miss]] = defaultdict(dict)  # each pattern's last
        self._main_patterns: dict[str, set[str]] = defaultdict(set)  # by pass, like the next
        self.fired: dict[str, Counter[str]] = {}
        self.remarks: dict[str, list[Diagnostic]] = defaultdict(list)
        self._pass = ""
        self.hidden = 0  # the misses of the last run that got no remark

    def declined(self, pattern: Pattern, op: Operation, reason: Decline) -> None:
        is_match = not isinstance(reason, NoMatch)
        self._misses[op][pattern.name] = _Miss(self._pass, pattern.name, str(reason), is_match)
        if not pattern.is_housekeeping and pattern.name not in self._canonical:
            self._main_patterns[self._pass].add(pattern.name)

    def applied(self, name: str, op: Operation) -> None:
        self.fired[self._pass][name] += 1
        self._misses.pop(op, None)  # they were about the op as it was

    def remarked(self, remark: Diagnostic) -> None:
        self.remarks[self._pass].append(remark)

    @contextmanager
    def around_pass(self, step: Pass, op: Operation) -> Iterator[None]:
        self._pass = step.name
        self.fired.setdefault(step.name, Counter())
        yield

    @contextmanager
    def around_run(self, root: Operation) -> Iterator[None]:
        self._misses.clear()
        self._main_patterns.clear()
        self.fired.clear()
        self.remarks.clear()
        with observing(self):
            yield
        for name, remarks in self.remarks.items():
            if not self.names or self.names & {name, "all"}:
                for remark in remarks:
                    report(remark)
        misses = self._misses_in(root)
        shown = self._remark([(op, miss) for op, miss in misses if self._is_wanted(miss)])
        self.hidden = len(misses) - shown

    def reasons_in(self, root: Operation) -> list[tuple[Operation, str]]:
        """The reasons found since the last call, for a caller that shows them itself."""
        misses = self._misses_in(root)
        self._misses.clear()
        return [(op, str(miss)) for op, miss in misses if self._is_wanted(miss)]

    def _misses_in(self, root: Operation) -> list[tuple[Operation, _Miss]]:
        return [(op, miss) for op in root.walk() for miss in self._misses.get(op, {}).values()]

    def _is_wanted(self, miss: _Miss) -> bool:
        if self.names:
            return miss.pattern in self.names or "all" in self.names
        main = self._main_patterns[miss.pass_name]
        return miss.pattern in main and (miss.is_match or len(main) == 1)

    def _remark(self, misses: list[tuple[Operation, _Miss]]) -> int:
        """Gives the number of remarks."""
        totals = Counter(miss for _, miss in misses)
        shown: Counter[_Miss] = Counter()
        for op, miss in misses:
            message = str(miss)
            if self.group_repeats and totals[miss] > _FEW:
                if shown[miss]:
                    continue
                message += f" (and likewise at {totals[miss] - 1} more ops)"
            shown[miss] += 1
            report(Diagnostic("remark", op.location, message))
        return shown.total()

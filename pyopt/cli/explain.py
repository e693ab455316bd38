"""`--explain`: why patterns left ops alone, and how often each one fired."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pyopt.cli import terminal
from pyopt.dialects import canonical_patterns
from pyopt.ir import Diagnostic, Operation
from pyopt.ir.diagnostics import report
from pyopt.passes import Instrumentation, Pass
from pyopt.rewrite import Pattern
from pyopt.rewrite.observers import RewriteObserver, observing

_FEW = 3  # more remarks than this that read the same become one


class _Miss(NamedTuple):
    pattern: str
    reason: str


class Explainer(Instrumentation, RewriteObserver):
    """`selection` is `all`, some patterns' names, or empty for the short account.

    The short account leaves out the misses of canonical and housekeeping patterns, which are tried
    on many ops and meant for few. With `group_repeats` it also says each thing only once.
    """

    def __init__(self, selection: str, group_repeats: bool) -> None:
        self.names = set(filter(None, selection.split(",")))
        self.group_repeats = group_repeats and not selection
        self._canonical = set(canonical_patterns())
        self._reasons: dict[Operation, dict[str, tuple[Pattern, str]]] = defaultdict(dict)
        self._fired: dict[str, Counter[str]] = {}
        self._pass = ""

    def declined(self, pattern: Pattern, op: Operation, reason: str) -> None:
        self._reasons[op][pattern.name] = pattern, reason

    def applied(self, name: str, op: Operation) -> None:
        self._fired[self._pass][name] += 1
        self._reasons.pop(op, None)  # they were about the op as it was

    @contextmanager
    def around_pass(self, step: Pass, op: Operation) -> Iterator[None]:
        self._pass = step.name
        self._fired.setdefault(step.name, Counter())
        yield

    @contextmanager
    def around_run(self, root: Operation) -> Iterator[None]:
        self._reasons.clear()
        self._fired.clear()
        with observing(self):
            yield
        misses: dict[tuple[Operation, _Miss], bool] = {}
        for op in root.walk():
            for pattern, reason in self._reasons.get(op, {}).values():
                misses[op, _Miss(pattern.name, reason)] = self._is_wanted(pattern)
        shown = self._remark([entry for entry, is_wanted in misses.items() if is_wanted])
        terminal.say("\n".join(self._summary(hidden=len(misses) - shown)))

    def _is_wanted(self, pattern: Pattern) -> bool:
        if self.names:
            return pattern.name in self.names or "all" in self.names
        return not pattern.is_housekeeping and pattern not in self._canonical

    def _remark(self, misses: list[tuple[Operation, _Miss]]) -> int:
        """Gives the number of remarks."""
        totals = Counter(miss for _, miss in misses)
        shown: Counter[_Miss] = Counter()
        for op, miss in misses:
            message = f"{miss.pattern} did not apply: {miss.reason}"
            if self.group_repeats and totals[miss] > _FEW:
                if shown[miss]:
                    continue
                message += f" (and likewise at {totals[miss] - 1} more ops)"
            shown[miss] += 1
            report(Diagnostic("remark", op.location, message))
        return shown.total()

    def _summary(self, hidden: int) -> Iterator[str]:
        if not self._fired:
            yield "no pass ran, so there is nothing to explain"
        for name, counts in self._fired.items():
            rewrites = f"{counts.total() or 'no'} rewrite{'s' * (counts.total() != 1)}"
            yield terminal.paint(f"{name}: {rewrites} by patterns and folds", "bold")
            yield from (f"{count:7}  {pattern}" for pattern, count in counts.most_common())
        if hidden:
            yield f"misses not shown: {hidden} (see --explain=all, or --explain=PATTERN)"

"""`--explain`: why patterns left ops alone, and how often each one fired."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from pyopt.cli import terminal
from pyopt.dialects import canonical_patterns
from pyopt.ir import Diagnostic, Operation
from pyopt.ir.diagnostics import report
from pyopt.passes import Instrumentation, Pass
from pyopt.rewrite import Pattern
from pyopt.rewrite.observers import RewriteObserver, observing

_EXAMPLES = 2  # of remarks that read the same


class Explainer(Instrumentation, RewriteObserver):
    """`selection` is `all`, some patterns' names, or empty for the short account.

    The short account leaves out the misses of canonical patterns, which are tried on every op and
    meant for few, and with `group_repeats` it gives only the first few of a kind.
    """

    def __init__(self, selection: str, group_repeats: bool) -> None:
        self.names = set(filter(None, selection.split(",")))
        self.group_repeats = group_repeats and not selection
        self._housekeeping = {each.name for each in canonical_patterns()}
        self._reasons: dict[Operation, dict[str, str]] = defaultdict(dict)
        self._fired: dict[str, Counter[str]] = {}
        self._pass = ""

    def declined(self, pattern: Pattern, op: Operation, reason: str) -> None:
        self._reasons[op][pattern.name] = reason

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
        misses = [(op, *miss) for op in root.walk() for miss in self._reasons.get(op, {}).items()]
        shown = self._remark([miss for miss in misses if self._is_wanted(miss[1])])
        terminal.say("\n".join(self._summary(hidden=len(misses) - shown)))

    def _is_wanted(self, name: str) -> bool:
        if self.names:
            return name in self.names or "all" in self.names
        return name not in self._housekeeping

    def _remark(self, misses: list[tuple[Operation, str, str]]) -> int:
        """Gives the number of remarks."""
        totals = Counter((name, reason) for _, name, reason in misses)
        shown: Counter[tuple[str, str]] = Counter()
        for op, name, reason in misses:
            message, kind = f"{name} did not apply: {reason}", (name, reason)
            if self.group_repeats and shown[kind] == _EXAMPLES:
                continue
            shown[kind] += 1
            if self.group_repeats and shown[kind] == _EXAMPLES < totals[kind]:
                message += f" (and likewise at {totals[kind] - _EXAMPLES} more)"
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

"""The reports at the end of a run: `--mlir-timing` and `--mlir-pass-statistics`."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from time import perf_counter

from pyopt.cli import terminal
from pyopt.cli.watchers.base import Watcher
from pyopt.ir import Operation
from pyopt.passes import Pass, Pipeline
from pyopt.rewrite.observers import RewriteObserver, observing

_RULE = f"==={'-' * 73}==="


class _Entry:
    def __init__(self) -> None:
        self.seconds = 0.0
        self.parts: dict[str, _Entry] = defaultdict(_Entry)

    def rows(self, indent: str = "") -> Iterator[tuple[float, str]]:
        for name, part in self.parts.items():
            yield part.seconds, indent + name
            yield from part.rows(indent + "  ")

    def flat_rows(self) -> list[tuple[float, str]]:
        """Each name once, the slowest first."""
        totals: dict[str, float] = defaultdict(float)
        for seconds, name in self.rows():
            totals[name.lstrip()] += seconds
        return sorted(((seconds, name) for name, seconds in totals.items()), reverse=True)


class Timer(Watcher):
    """Work of one name is added up over all ops and chunks: within its parent, or if flat, all."""

    def __init__(self, is_flat: bool) -> None:
        self.is_flat = is_flat
        self._open = [_Entry()]

    @contextmanager
    def around_session(self) -> Iterator[None]:
        with self.around_phase("Total"):
            yield
        terminal.say("\n".join(_time_report(self._open[0].parts["Total"], self.is_flat)))

    @contextmanager
    def around_phase(self, name: str) -> Iterator[None]:
        self._open.append(self._open[-1].parts[name])
        start = perf_counter()
        try:
            yield
        finally:
            self._open.pop().seconds += perf_counter() - start

    def around_nested(self, pipeline: Pipeline, op: Operation) -> AbstractContextManager[None]:
        return self.around_phase(f"'{pipeline.anchor}' Pipeline")

    def around_pass(self, step: Pass, op: Operation) -> AbstractContextManager[None]:
        return self.around_phase(step.display_name)


class Statistics(Watcher, RewriteObserver):
    """For each pass, the ops that it added and removed, and how often each rewrite applied."""

    def __init__(self) -> None:
        self._counts: dict[str, Counter[str]] = {}
        self._current: Counter[str] = Counter()

    def applied(self, name: str, op: Operation) -> None:
        self._current[name] += 1

    @contextmanager
    def around_pass(self, step: Pass, op: Operation) -> Iterator[None]:
        self._current = counts = self._counts.setdefault(step.display_name, Counter())
        before = set(op.walk())
        yield
        after = set(op.walk())
        counts.update({"ops-added": len(after - before), "ops-removed": len(before - after)})

    @contextmanager
    def around_run(self, root: Operation) -> Iterator[None]:
        self._counts.clear()
        with observing(self):
            yield
        lines = [_banner("Pass statistics report")]
        for name, counts in self._counts.items():
            lines += [name, *(f"  (S) {count} {what}" for what, count in sorted(counts.items()))]
        terminal.say("\n".join(lines) + "\n")


def _banner(title: str) -> str:
    return f"{_RULE}\n{'':25}... {title} ...\n{_RULE}"


def _time_report(total: _Entry, is_flat: bool) -> Iterator[str]:
    yield _banner("Execution time report")
    yield f"  Total Execution Time: {total.seconds:.4f} seconds\n"
    yield "  ----Wall Time----  ----Name----"
    rest = total.seconds - sum(part.seconds for part in total.parts.values())
    rows = total.flat_rows() if is_flat else total.rows()
    for seconds, name in (*rows, (rest, "Rest"), (total.seconds, "Total")):
        yield f"{seconds:10.4f} ({seconds / total.seconds:6.1%})  {name}"

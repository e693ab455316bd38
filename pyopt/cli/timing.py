"""`--mlir-timing`: where the time went."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from time import perf_counter

from pyopt.cli import terminal
from pyopt.cli.watchers import Watcher
from pyopt.ir import Operation
from pyopt.passes import Pass, Pipeline

_RULE = f"==={'-' * 73}==="


class _Entry:
    def __init__(self) -> None:
        self.seconds = 0.0
        self.parts: dict[str, _Entry] = defaultdict(_Entry)

    def rows(self, indent: str = "") -> Iterator[tuple[float, str]]:
        for name, part in self.parts.items():
            yield part.seconds, indent + name
            yield from part.rows(indent + "  ")


class Timer(Watcher):
    """Work of one name, in one place of the tree, is added up over all ops and chunks."""

    def __init__(self) -> None:
        self._open = [_Entry()]

    @contextmanager
    def around_session(self) -> Iterator[None]:
        with self.around_phase("Total"):
            yield
        terminal.say("\n".join(_report(self._open[0].parts["Total"])))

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


def _report(total: _Entry) -> Iterator[str]:
    yield from (_RULE, f"{'':25}... Execution time report ...", _RULE)
    yield f"  Total Execution Time: {total.seconds:.4f} seconds\n"
    yield "  ----Wall Time----  ----Name----"
    rest = total.seconds - sum(part.seconds for part in total.parts.values())
    for seconds, name in (*total.rows(), (rest, "Rest"), (total.seconds, "Total")):
        yield f"{seconds:10.4f} ({seconds / total.seconds:6.1%})  {name}"

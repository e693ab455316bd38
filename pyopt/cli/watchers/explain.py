"""`--explain`: remarks on the ops that were left alone, and then a summary."""

from collections.abc import Iterator
from contextlib import contextmanager

from pyopt.cli import terminal
from pyopt.cli.watchers.base import Watcher
from pyopt.ir import Operation
from pyopt.workbench.explanation import Explanation


class Explainer(Explanation, Watcher):
    @contextmanager
    def around_run(self, root: Operation) -> Iterator[None]:
        with super().around_run(root):
            yield
        terminal.say("\n".join(self._summary()))

    def _summary(self) -> Iterator[str]:
        if not self.fired:
            yield "no pass ran, so there is nothing to explain"
        for name, counts in self.fired.items():
            rewrites = f"{counts.total() or 'no'} rewrite{'s' * (counts.total() != 1)}"
            remarks = self.remarks.get(name)
            choices = f"; choices explained: {len(remarks)}" if remarks else ""
            yield terminal.paint(f"{name}: {rewrites} by patterns and folds{choices}", "bold")
            yield from (f"{count:7}  {pattern}" for pattern, count in counts.most_common())
        if self.hidden:
            yield f"misses not shown: {self.hidden} (see --explain=all, or --explain=PATTERN)"

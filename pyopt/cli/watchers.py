"""Turns flags into instrumentations. Each is imported only if its flag is given."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext

from pyopt.cli import terminal
from pyopt.cli.flags import Settings
from pyopt.passes import Instrumentation
from pyopt.passes.manager import all_of
from pyopt.syntax.printer import PrintOptions


class Watcher(Instrumentation):
    """An instrumentation that also follows the driver's work outside the passes."""

    def around_session(self) -> AbstractContextManager[object]:
        """All the chunks."""
        return nullcontext()

    def around_phase(self, name: str) -> AbstractContextManager[object]:
        """`Parser` or `Output`."""
        return nullcontext()

    def exit_status(self) -> int:
        """For a run in which nothing has failed."""
        return 0


class Watchers:
    def __init__(self, settings: Settings, options: PrintOptions) -> None:
        self.all = list(_requested(settings, options))
        self._watchers = [each for each in self.all if isinstance(each, Watcher)]

    def session(self) -> AbstractContextManager[None]:
        return all_of([each.around_session() for each in self._watchers])

    def phase(self, name: str) -> AbstractContextManager[None]:
        return all_of([each.around_phase(name) for each in self._watchers])

    def exit_status(self) -> int:
        return max((each.exit_status() for each in self._watchers), default=0)


def _requested(settings: Settings, options: PrintOptions) -> Iterator[Instrumentation]:
    """Outermost first, so that the timer, which comes last, counts none of the others."""
    if terminal.is_fancy(terminal.STDERR):
        from pyopt.cli.progress import Progress

        yield Progress()
    if settings.check_semantics:
        from pyopt.cli.semantics import SemanticsWatcher

        yield SemanticsWatcher(settings)
    if any(value for name, value in vars(settings).items() if name.startswith("mlir_print_ir_")):
        from pyopt.cli.dumps import Dumps

        yield Dumps(settings, options)
    if settings.diff:
        from pyopt.cli.diffs import Diffs

        yield Diffs(options, settings.verify_each)
    if settings.explain is not None:
        from pyopt.cli.explain import Explainer

        yield Explainer(settings.explain, group_repeats=settings.verify_diagnostics is None)
    if settings.mlir_timing:
        from pyopt.cli.timing import Timer

        yield Timer()

"""What follows a run and reports on it. Each is imported only if its flag is given."""

from collections.abc import Iterator
from contextlib import AbstractContextManager

from pyopt.cli import terminal
from pyopt.cli.flags import Settings
from pyopt.cli.watchers.base import Watcher
from pyopt.passes.manager import all_of
from pyopt.syntax.printer import PrintOptions


class Watchers:
    def __init__(self, settings: Settings, options: PrintOptions) -> None:
        self.all = list(_requested(settings, options))

    def session(self) -> AbstractContextManager[None]:
        return all_of([each.around_session() for each in self.all])

    def phase(self, name: str) -> AbstractContextManager[None]:
        return all_of([each.around_phase(name) for each in self.all])

    def exit_status(self) -> int:
        return max((each.exit_status() for each in self.all), default=0)


def _requested(settings: Settings, options: PrintOptions) -> Iterator[Watcher]:
    """Outermost first, so that the timer, which comes last, counts none of the others."""
    if terminal.is_fancy(terminal.STDERR):
        from pyopt.cli.watchers.progress import Progress

        yield Progress()
    if settings.check_semantics:
        from pyopt.cli.watchers.semantics import SemanticsWatcher

        yield SemanticsWatcher(settings)
    if any(value for name, value in vars(settings).items() if name.startswith("mlir_print_ir_")):
        from pyopt.cli.watchers.dumps import Dumps

        yield Dumps(settings, options)
    if settings.diff:
        from pyopt.cli.watchers.diffs import Diffs

        yield Diffs(options, settings.verify_each)
    if settings.explain is not None:
        from pyopt.cli.watchers.explain import Explainer

        yield Explainer(settings.explain, group_repeats=settings.verify_diagnostics is None)
    if settings.html_report is not None:
        from pyopt.cli.watchers.html_report import HtmlReport

        yield HtmlReport(settings, options)
    if settings.mlir_pass_statistics:
        from pyopt.cli.watchers.reports import Statistics

        yield Statistics()
    if settings.mlir_timing:
        from pyopt.cli.watchers.reports import Timer

        yield Timer(is_flat=settings.mlir_timing_display == "list")

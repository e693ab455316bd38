"""`--html-report`: one page with the IR after each pass."""

from collections.abc import Iterator
from contextlib import contextmanager

from pyopt.cli.files import check_output, write_file
from pyopt.cli.flags import Settings
from pyopt.cli.process import CommandError
from pyopt.cli.watchers.base import Watcher
from pyopt.ir import Diagnostic, Operation
from pyopt.passes import Pass
from pyopt.rewrite.observers import RewriteObserver, observing
from pyopt.syntax.printer import PrintOptions
from pyopt.workbench.explanation import Explanation
from pyopt.workbench.report.history import History
from pyopt.workbench.report.page import render_page


class HtmlReport(History, Watcher, RewriteObserver):
    def __init__(self, settings: Settings, options: PrintOptions) -> None:
        super().__init__(options)
        self.file: str = settings.html_report
        if self.file.endswith(".mlir"):  # as in `--html-report input.mlir`
            raise CommandError(f"--html-report needs a name for its page, not '{self.file}'")
        check_output(self.file)
        self.title = "<stdin>" if settings.input == "-" else settings.input
        self.is_explained = settings.explain is not None
        self.explanation = Explanation(settings.explain or "", group_repeats=False)

    @contextmanager
    def around_session(self) -> Iterator[None]:
        try:
            yield
        except Exception as crash:
            notes = getattr(crash, "__notes__", ())
            self.errors.append("\n  ".join([f"{type(crash).__name__}: {crash}", *notes]))
            raise
        finally:
            write_file(self.file, [render_page(self.title, self)])

    @contextmanager
    def around_pass(self, step: Pass, op: Operation) -> Iterator[None]:
        explanation = self.explanation
        with super().around_pass(step, op), explanation.around_pass(step, op):  # noqa: SIM117
            with observing(explanation), observing(self):
                yield
        self.current.notes += [(at, "remark", reason) for at, reason in explanation.reasons_in(op)]

    def remarked(self, remark: Diagnostic) -> None:
        super().hear(remark)

    def hear(self, diagnostic: Diagnostic) -> None:
        """The remarks of `--explain` come at the end, and the page has them already."""
        if diagnostic.severity != "remark" or not self.is_explained:
            super().hear(diagnostic)

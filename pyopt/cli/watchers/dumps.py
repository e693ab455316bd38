"""`--mlir-print-ir-*`: shows the IR before and after passes."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from pyopt.cli import terminal
from pyopt.cli.flags import Settings
from pyopt.cli.process import CommandError
from pyopt.cli.watchers.base import Watcher, symbol_suffix
from pyopt.ir import DiagnosticError, Operation
from pyopt.ir.diagnostics import report
from pyopt.passes import Pass
from pyopt.passes.base import find_pass
from pyopt.syntax.printer import PrintOptions, print_chunks, to_text


class Dumps(Watcher):
    def __init__(self, settings: Settings, options: PrintOptions) -> None:
        self.settings = settings
        self.options = options
        self.before = _pass_names("mlir-print-ir-before", settings.mlir_print_ir_before)
        self.after = _pass_names("mlir-print-ir-after", settings.mlir_print_ir_after)

    @contextmanager
    def around_pass(self, step: Pass, op: Operation) -> Iterator[None]:
        settings = self.settings
        if settings.mlir_print_ir_before_all or step.name in self.before:
            self._dump(f"Before {step.display_name}", step, op)
        is_wanted = settings.mlir_print_ir_after_all or step.name in self.after
        only_failure = settings.mlir_print_ir_after_failure
        old = _fingerprint(op) if is_wanted and settings.mlir_print_ir_after_change else None
        try:
            yield
        except DiagnosticError as error:
            if is_wanted or only_failure:
                while error.diagnostics:  # they belong above the dump, and nowhere else
                    report(error.diagnostics.pop(0))
                self._dump(f"After {step.display_name} Failed", step, op)
            raise
        if is_wanted and not only_failure and (old is None or old != _fingerprint(op)):
            self._dump(f"After {step.display_name}", step, op)

    def _dump(self, title: str, step: Pass, op: Operation) -> None:
        scope = ""
        if self.settings.mlir_print_ir_module_scope:
            scope = f" ('{op.name}' operation{symbol_suffix(op, ': ')})"
            while op.parent:
                op = op.parent
        text = to_text(op, self.options._replace(local_scope=True) if op.parent else self.options)
        banner = f"// -----// IR Dump {title} ({step.name}){scope} //----- //"
        terminal.say(f"{terminal.paint(banner, 'bold')}\n{terminal.paint_ir(text)}\n")


def _pass_names(flag: str, lists: Iterable[str]) -> set[str]:
    names = [name for text in lists for name in text.split(",")]
    for name in names:
        if find_pass(name) is None:
            raise CommandError(f"for the --{flag} option: Cannot find option named '{name}'!")
    return set(names)


def _fingerprint(op: Operation) -> object:
    """The ops are part of it, since one may be replaced by another that reads the same."""
    options = PrintOptions(generic=True, local_scope=True, debug_info=True)
    return op.walk(), print_chunks(op, options)

"""Files that hold IR together with the pipeline to run on it, in mlir-opt's format."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import unquote

from pyopt.cli.files import Pieces, check_output, write_file
from pyopt.cli.flags import Settings
from pyopt.cli.watchers.base import symbol_suffix
from pyopt.ir import Diagnostic, DiagnosticError, Operation
from pyopt.ir.diagnostics import error_at
from pyopt.ir.elements import ExternalResources
from pyopt.ir.spelling import quoted
from pyopt.passes import Instrumentation, Pass, Pipeline, parse_pipeline
from pyopt.passes.base import find_pass
from pyopt.passes.options import spell_value
from pyopt.syntax.printer import PrintOptions, print_chunks

_FLAG = "--mlir-pass-pipeline-crash-reproducer"
_OWNER = "external_resources", "mlir_reproducer"
_WITH_OPTIONS = re.compile(r"([\w-]+)\{(?:[^{}]|\{[^{}]*\})*\}")
_IDLE_OPTION = re.compile(
    r"(?<=[{ ])(?=([\w-]+))(?:\1=(?:false)?|allow-pattern-rollback=true|loop-type=for)(?=[ }])"
)
_KEYS = {"pipeline": str, "disable_threading": bool, "verify_each": bool}


def take_reproducer(
    root: Operation, external: ExternalResources, given: Pipeline, verify_each: bool
) -> tuple[Pipeline, bool]:
    """Takes the saved pipeline out of the resources. It runs before the given one."""
    values: dict[str, str | bool] = {}
    for key, text in external.pop(_OWNER, ()):
        if key not in _KEYS:
            raise error_at(root.location, f"unknown 'mlir_reproducer' resource key '{key}'")
        values[key] = _unquoted(text) if text.startswith(b'"') else text == b"true"
        if not isinstance(values[key], _KEYS[key]):
            kind = "a string" if _KEYS[key] is str else "'true' or 'false'"
            raise error_at(root.location, f"expected {kind} for the reproducer's key '{key}'")
    spelled = str(values.get("pipeline", f"{given.anchor}()"))
    saved = parse_pipeline(_WITH_OPTIONS.sub(_without_idle_options, spelled))
    steps = saved.steps + given.steps
    return Pipeline(saved.anchor, steps), bool(values.get("verify_each", verify_each))


def _without_idle_options(step: re.Match[str]) -> str:
    """mlir-opt writes every option. One that pyopt lacks is no obstacle if it asks for nothing."""
    known = definition.options if (definition := find_pass(step[1])) else {}
    return _IDLE_OPTION.sub(lambda option: option[0] if option[1] in known else "", step[0])


def _unquoted(text: bytes) -> str:
    """The reader keeps a string as it is printed, with `\\\\` and `\\0A` for escapes."""
    escaped = text[1:-1].replace(b"\\\\", b"\\5C").replace(b"%", b"%25").replace(b"\\", b"%")
    return unquote(escaped, errors="surrogateescape")


class Reproducers(Instrumentation):
    """Writes one before the pipeline runs, or once it has failed."""

    def __init__(self, settings: Settings, options: PrintOptions) -> None:
        self.settings = settings
        self.always: str | None = settings.mlir_generate_reproducer
        self.on_failure: str | None = settings.mlir_pass_pipeline_crash_reproducer
        for name in filter(None, [self.always, self.on_failure]):
            check_output(name)
        # Nothing may be left out.
        self.options = PrintOptions(generic=options.generic, debug_info=options.debug_info)
        self._failures: list[str] = []

    @contextmanager
    def around_pipeline(
        self, pipeline: Pipeline, root: Operation, external: ExternalResources, verify_each: bool
    ) -> Iterator[None]:
        def text(verifies: bool) -> Pieces:
            values = {
                "pipeline": quoted(pipeline.in_one_line()),
                "disable_threading": spell_value(self.settings.mlir_disable_threading),
                "verify_each": spell_value(verifies),
            }
            entries = [(key, value.encode()) for key, value in values.items()]
            resources = external | {_OWNER: entries}
            return print_chunks(root, self.options._replace(external_resources=resources))

        if self.always:
            write_file(self.always, text(verifies=False))  # as upstream's does
        saved = text(verify_each) if self.on_failure else ()
        self._failures.clear()
        try:
            yield
        except Exception as failure:
            if self.on_failure:
                write_file(self.on_failure, saved)
                self._point_to_file(failure, root)
            elif not isinstance(failure, DiagnosticError):
                failure.add_note(f"for a bug report, {_FLAG}=FILE saves what leads to this")
            raise

    @contextmanager
    def around_pass(self, step: Pass, op: Operation) -> Iterator[None]:
        name = f"`{step.display_name}` on '{op.name}' operation{symbol_suffix(op, ': ')}"
        self._failures.append(name)
        yield
        self._failures.pop()

    def _point_to_file(self, failure: Exception, root: Operation) -> None:
        place = f"reproducer generated at `{self.on_failure}`"
        if not isinstance(failure, DiagnosticError):
            failure.add_note(place)
            return
        note = f"Pipeline failed while executing [{', '.join(self._failures)}]: {place}"
        message = "Failures have been detected while processing an MLIR pass pipeline"
        notes = (Diagnostic("note", root.location, note),)
        failure.diagnostics.append(Diagnostic("error", root.location, message, notes))

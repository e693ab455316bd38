"""One run of `pyopt`: read, then parse, transform and print each chunk."""

import gc
import os
from functools import partial

from pyopt.cli import terminal
from pyopt.cli.files import Output, print_text, read_input
from pyopt.cli.flags import Settings
from pyopt.cli.reporting import Reporter
from pyopt.cli.reproducers import Reproducers, take_reproducer
from pyopt.cli.watchers import Watchers
from pyopt.ir import Diagnostic, DiagnosticError, Operation
from pyopt.ir.diagnostics import error_at, reporting_to
from pyopt.ir.elements import ExternalResources
from pyopt.ir.locations import UNKNOWN_LOCATION
from pyopt.ir.source import Source
from pyopt.passes import PassManager, Pipeline, make_pass, parse_pipeline
from pyopt.passes.output import output_to
from pyopt.syntax.parser import parse_source
from pyopt.syntax.printer import PrintOptions, print_chunks
from pyopt.syntax.splitting import DEFAULT_MARKER, split

_HIDDEN = {"errors": ("warning", "remark"), "warnings": ("remark",), "remarks": ()}


class Driver:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        if settings.verify_diagnostics is None:  # otherwise the input may expect the mistake
            self._pipeline("builtin.module")  # a mistake in it should not wait for the input
        self.print_options = _print_options(settings)
        self.watchers = Watchers(settings, self.print_options)
        self.reproducers = Reproducers(settings, self.print_options)
        self.output = Output(settings.output)
        self.source = read_input(settings.input)
        self.reporter = Reporter(self.source, show_ops=settings.mlir_print_op_on_diagnostic)
        self.expectations = None
        if (mode := settings.verify_diagnostics) is not None:
            from pyopt.workbench.expectations import Expectations

            complain = partial(self.reporter.show_one, "error")
            self.expectations = Expectations(
                self.source.name, self.reporter.source_named, complain, mode == "only-expected"
            )
        self.has_errors = False
        self._parse = partial(
            parse_source,
            allow_unregistered=settings.allow_unregistered_dialect,
            implicit_module=not settings.no_implicit_module,
        )

    def run(self) -> bool:
        """Says whether all went well."""
        with (
            reporting_to(self._report),
            output_to(print_text, partial(terminal.say, end="")),
            self.watchers.session(),
        ):
            for number, (start, end) in enumerate(self._chunks()):
                if number:
                    gc.collect(0)  # the last chunk's IR, which the paused collector would keep
                    self.output.write([os.fsencode(self.settings.output_split_marker), b"\n"])
                try:
                    self._process(start, end)
                except DiagnosticError as error:
                    self.has_errors = True
                    for diagnostic in error.diagnostics:
                        self._report(diagnostic)
            succeeded = self.expectations.finish() if self.expectations else not self.has_errors
            if succeeded:
                with self.watchers.phase("Output"):
                    self.output.commit()
        return succeeded

    def _chunks(self) -> list[tuple[int, int]]:
        if (marker := self.settings.split_input_file) is None:
            return [(0, len(self.source.text))]
        return split(self.source, marker or DEFAULT_MARKER, self.reporter.show)

    def _process(self, start: int, end: int) -> None:
        external: ExternalResources = {}
        kept = None
        if self.settings.keep_names or self.settings.keep_comments:
            from pyopt.syntax.kept import Kept

            kept = Kept(names=self.settings.keep_names, comments=self.settings.keep_comments)
        with self.watchers.phase("Parser"):
            root = self._parse(self.source, start, end, external_resources=external, kept=kept)
        if self.settings.verify_roundtrip:
            self._verify_roundtrip(root)
        pipeline, verify_each = self._pipeline(root.name), self.settings.verify_each
        if self.settings.run_reproducer:
            pipeline, verify_each = take_reproducer(root, external, pipeline, verify_each)
        if self.settings.dump_pass_pipeline:
            terminal.say(f"Pass Manager with {len(pipeline.steps)} passes:\n{pipeline}\n")
        manager = PassManager([self.reproducers, *self.watchers.all], verify_each=verify_each)
        with self.reproducers.around_pipeline(pipeline, root, external, verify_each):
            manager.run(pipeline, root)
        with self.watchers.phase("Output"):
            is_verified = verify_each or not pipeline.steps
            options = self.print_options._replace(
                assume_verified=is_verified, external_resources=external, kept=kept
            )
            self.output.write([*print_chunks(root, options), b"\n"])

    def _pipeline(self, anchor: str) -> Pipeline:
        """Made anew for each chunk, so that no pass carries anything over."""
        flags, text = self.settings.passes, self.settings.pass_pipeline
        if text is None:
            return Pipeline.of(anchor, [make_pass(name, options) for name, options in flags])
        if flags:
            message = "'-pass-pipeline' option can't be used with individual pass options"
            raise error_at(UNKNOWN_LOCATION, message)
        return parse_pipeline(text)

    def _verify_roundtrip(self, root: Operation) -> None:
        exact = PrintOptions(generic=True, debug_info=True, assume_verified=True)
        generic = b"".join(print_chunks(root, exact))
        custom = b"".join(print_chunks(root, exact._replace(generic=False)))
        for form, text in (("custom", custom), ("generic", generic)):
            copy = self._parse(Source(text, f"<{form} form>"))
            if b"".join(print_chunks(copy, exact)) != generic:
                message = f"the IR does not survive a round trip through its {form} form"
                raise error_at(root.location, message)

    def _report(self, diagnostic: Diagnostic) -> None:
        for watcher in self.watchers.all:
            watcher.hear(diagnostic)
        if diagnostic.severity in _HIDDEN[self.settings.mlir_diagnostic_verbosity_level]:
            return
        self.has_errors |= diagnostic.severity == "error"
        if self.expectations:
            self.expectations.check(diagnostic)
        else:
            self.reporter.show(diagnostic)


def _print_options(settings: Settings) -> PrintOptions:
    def limit(number: int | None) -> int | None:
        return None if number is None or number < 0 else number

    return PrintOptions(
        generic=settings.mlir_print_op_generic,
        local_scope=settings.mlir_print_local_scope,
        debug_info=settings.mlir_print_debuginfo,
        skip_regions=settings.mlir_print_skip_regions,
        hex_above=limit(settings.mlir_print_elementsattrs_with_hex_if_larger),
        elide_above=limit(settings.mlir_elide_elementsattrs_if_larger),
        elide_resources_above=limit(settings.mlir_elide_resource_strings_if_larger),
        unique_names=settings.mlir_print_unique_ssa_ids,
        name_locations=settings.mlir_use_nameloc_as_prefix,
    )

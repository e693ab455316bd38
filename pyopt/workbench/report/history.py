"""Follows a run, and keeps what the page shows of each pass."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from time import perf_counter

from pyopt.ir import Diagnostic, DiagnosticError, Operation
from pyopt.ir.verifier import verify
from pyopt.passes import Instrumentation, Pass
from pyopt.syntax.printer import PrintOptions
from pyopt.workbench.report.lineage import Link, Snapshot, Traced, restore_locations
from pyopt.workbench.report.listing import Line, lines_of, without_weights


@dataclass
class Stage:
    """The input, or one pass on all the ops that it ran on."""

    name: str
    is_input: bool = False
    has_failed: bool = False
    seconds: float = 0
    growth: Counter[str] = field(default_factory=Counter)  # in the number of ops, by their name
    parts: dict[Operation, list[Line]] = field(default_factory=dict)  # only those that changed
    modified: set[Operation] = field(default_factory=set)
    links: set[Link] = field(default_factory=set)
    hosts: dict[Operation, Operation] = field(default_factory=dict)  # of the ops without a line
    notes: list[tuple[Operation, str, str]] = field(default_factory=list)  # with their severity


class History(Instrumentation):
    def __init__(self, options: PrintOptions) -> None:
        self.options = without_weights(options)
        self.stages: dict[object, Stage] = {}
        self.errors: list[str] = []
        self.current = Stage("")

    @contextmanager
    def around_run(self, root: Operation) -> Iterator[None]:
        self.current = self.stages[root] = Stage("input", is_input=True)
        self.current.growth.update(op.name for op in root.walk())
        self._list(root)
        yield

    @contextmanager
    def around_pass(self, step: Pass, op: Operation) -> Iterator[None]:
        self.current = stage = self.stages.setdefault(step, Stage(step.name))
        before, start = Snapshot(op), perf_counter()
        try:
            yield
        except Exception:
            stage.has_failed = True
            raise
        finally:
            stage.seconds += perf_counter() - start
            # What a failed pass leaves may be past printing, and its own error matters more.
            with suppress(Exception) if stage.has_failed else nullcontext():
                self._compare(before, op)
            restore_locations(op)

    def hear(self, diagnostic: Diagnostic) -> None:
        """It is shown at its op, after the pass that ran last."""
        if diagnostic.severity == "error":
            self.errors.append(str(diagnostic))
        location = diagnostic.location
        if op := diagnostic.op or (location.op if isinstance(location, Traced) else None):
            self.current.notes.append((op, diagnostic.severity, diagnostic.message))

    def _compare(self, before: Snapshot, root: Operation) -> None:
        stage, ops = self.current, root.walk()
        modified = before.modified(ops)
        if modified or ops != list(before.states):
            self._list(root)
            stage.modified |= modified
            stage.links |= before.links(ops)
            stage.growth.update(op.name for op in ops)
            stage.growth.subtract(op.name for op in before.states)

    def _list(self, root: Operation) -> None:
        options = self.options
        try:
            verify(root)
        except DiagnosticError:  # invalid IR may have no custom form
            options = options._replace(generic=True)
        self.current.parts[root] = lines = list(lines_of(root, options))
        shown, hosts = {line.op for line in lines}, self.current.hosts
        for op in root.walk():
            if op not in shown and op.parent:
                hosts[op] = hosts.get(op.parent, op.parent)

"""Runs pipelines: finds the ops that a nested one is for, verifies, and lets others watch."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from itertools import groupby

from pyopt.analysis.cache import caching_analyses
from pyopt.ir import DiagnosticError, Operation
from pyopt.ir.blocks import children_of
from pyopt.ir.diagnostics import error_at, place_of
from pyopt.ir.limits import bulk_work
from pyopt.ir.symbols import verify_symbol_uses
from pyopt.ir.verifier import Signatures, verify
from pyopt.passes.base import Pass
from pyopt.passes.options import make_pass
from pyopt.passes.pipeline import ANY, Pipeline, parse_pipeline


class Instrumentation:
    """Watches a run. Each hook is a context around the work, whose failure passes through it."""

    def around_run(self, root: Operation) -> AbstractContextManager[object]:
        """The whole pipeline."""
        return nullcontext()

    def around_nested(self, pipeline: Pipeline, op: Operation) -> AbstractContextManager[object]:
        """A nested pipeline on one of its ops."""
        return nullcontext()

    def around_pass(self, step: Pass, op: Operation) -> AbstractContextManager[object]:
        """One pass on one op, and the verifier after it."""
        return nullcontext()


class PassManager:
    """The first instrumentation is the outermost."""

    def __init__(
        self, instrumentations: Sequence[Instrumentation] = (), *, verify_each: bool = True
    ) -> None:
        self.instrumentations = instrumentations
        self.verify_each = verify_each
        self._good_signatures: Signatures = {}

    def run(self, pipeline: Pipeline, root: Operation) -> None:
        """Raises `DiagnosticError` if a pass fails or leaves invalid IR."""
        if pipeline.anchor not in (ANY, root.name):
            message = f"can't run '{pipeline.anchor}' pass manager on '{root.name}' op"
            raise error_at(root.location, message)
        self._good_signatures.clear()  # or they would keep earlier weights alive
        with bulk_work(), all_of([each.around_run(root) for each in self.instrumentations]):
            self._run_steps(pipeline, root)

    def run_pass(self, step: Pass, op: Operation) -> None:
        if not op.is_registered:
            raise op.error("trying to schedule a pass on an unregistered operation")
        if not op.is_isolated:
            raise op.error(
                "trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'"
            )
        if step.anchor not in ("", op.name):
            raise op.error("trying to schedule a pass on an unsupported operation")
        with all_of([each.around_pass(step, op) for each in self.instrumentations]):
            try:
                dialect = step.only_for_dialect
                if not dialect or any(each.dialect == dialect for each in op.walk()):
                    step.run(op)
                if self.verify_each and step.is_followed_by_verifier:
                    verify(op, self._good_signatures)
            except Exception as crash:
                crash.add_note(
                    f"in the pass {step.name}, on '{op.name}' at {place_of(op.location)}"
                )
                raise

    def _run_steps(self, pipeline: Pipeline, op: Operation) -> None:
        for step in _merge_neighbours(pipeline.steps):
            if isinstance(step, Pipeline):
                with caching_analyses():
                    self._run_nested(step, op)
            else:
                self.run_pass(step, op)

    def _run_nested(self, pipeline: Pipeline, parent: Operation) -> None:
        """The children are independent, so one's failure does not hide another's."""
        errors = []
        for op in children_of(parent):
            if not _is_for(pipeline, op):
                continue
            try:
                with all_of([each.around_nested(pipeline, op) for each in self.instrumentations]):
                    self._run_steps(pipeline, op)
            except DiagnosticError as error:
                errors.append(error)
        if errors:
            raise DiagnosticError(*(each for error in errors for each in error.diagnostics))
        if self.verify_each and parent.is_symbol_table:
            verify_symbol_uses(parent)  # no child can tell whether it still fits its callers


def run_pipeline(root: Operation, pipeline: str | Pipeline, *, verify_each: bool = True) -> None:
    """Run a pipeline such as `"builtin.module(cse)"`. Raises `DiagnosticError` on failure."""
    parsed = parse_pipeline(pipeline) if isinstance(pipeline, str) else pipeline
    PassManager(verify_each=verify_each).run(parsed, root)


def run_pass(root: Operation, name: str, options: str = "") -> None:
    """Run one pass as its flag `--name=options` would, on the children if it is for those."""
    run_pipeline(root, Pipeline.of(root.name, [make_pass(name, options)]))


def _is_for(pipeline: Pipeline, op: Operation) -> bool:
    if pipeline.anchor != ANY:
        return op.name == pipeline.anchor
    passes = (step for step in pipeline.steps if isinstance(step, Pass))
    return op.is_isolated and all(step.anchor in ("", op.name) for step in passes)


def _merge_neighbours(steps: Sequence[Pass | Pipeline]) -> Iterator[Pass | Pipeline]:
    """`f(a),f(b)` runs as `f(a,b)`: both passes on one op before either sees the next."""
    for anchor, group in groupby(steps, lambda step: isinstance(step, Pipeline) and step.anchor):
        if anchor and anchor != ANY:
            nested = (each for each in group if isinstance(each, Pipeline))
            yield Pipeline(anchor, tuple(step for each in nested for step in each.steps))
        else:
            yield from group


@contextmanager
def all_of(contexts: Sequence[AbstractContextManager[object]]) -> Iterator[None]:
    with ExitStack() as stack:
        for context in contexts:
            stack.enter_context(context)
        yield

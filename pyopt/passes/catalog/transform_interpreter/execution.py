"""Runs a sequence of transform ops. Each kind of op registers a function that applies it."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from pyopt.dialects.transform import Include, NamedSequence, TransformOp
from pyopt.ir import Diagnostic, Operation
from pyopt.passes.catalog.transform_interpreter.state import (
    SilenceableError,
    State,
    definite,
    silenceable,
)
from pyopt.rewrite import Decline
from pyopt.rewrite.patterns import matched_ops

Payloads = Sequence[Sequence[Operation]]
"""For each result of a transform op, the ops that it points to."""

Application = Callable[[Any, State], Payloads | None]
A = TypeVar("A", bound=Application)

_APPLICATIONS: dict[type[Operation], Application] = {}


def applies(function: A) -> A:
    """Registers `function(op, state)` for the transform op that `op` is annotated with."""
    _APPLICATIONS[matched_ops(function)] = function
    return function


def for_each_target(
    op: TransformOp, state: State, apply: Callable[[Any], Sequence[Operation] | None]
) -> Payloads:
    """Apply a function to each op of the first operand. It gives one op for each result.

    Targets of another kind than its annotation, and those that it declines, fail at the end.
    """
    kind = matched_ops(apply)
    results: list[list[Operation]] = [[] for _ in op.results]
    failures: list[Diagnostic] = []
    for target in state.payload(op.operands[0]):
        try:
            if not isinstance(target, kind):
                raise wrong_kind(op, target)
            for payload, produced in zip(results, apply(target) or (), strict=True):
                payload.append(produced)
        except Decline:
            failures += failed_to_apply(op, target).diagnostics
        except SilenceableError as error:
            failures += error.diagnostics
    if failures:
        raise SilenceableError(*failures)
    return results


def wrong_kind(op: TransformOp, target: Operation) -> SilenceableError:
    error = silenceable(op, "transform applied to the wrong op kind")
    return error.with_note(target.location, "when applied to this op")


def failed_to_apply(op: TransformOp, target: Operation) -> SilenceableError:
    error = silenceable(op, f"{op.name} failed to apply")
    return error.with_note(target.location, "when applied to this op")


def run_sequence(
    sequence: NamedSequence, arguments: Payloads, state: State, suppress: bool = False
) -> Payloads:
    if sequence.is_declaration:
        raise definite(sequence, "unresolved external named sequence")
    if sequence in state.running:
        raise definite(sequence, "recursion not allowed in named sequences")
    state.running.append(sequence)
    try:
        for argument, payload in zip(sequence.body.arguments, arguments, strict=True):
            state.bind(argument, payload)
        for op in sequence.body.without_terminator():
            try:
                _run_op(op, state)
            except SilenceableError:
                if not suppress:
                    raise
                for handle in op.results:
                    state.bind(handle, ())
        state.check_operands(end := sequence.body.terminator)
        return [state.payload(handle) for handle in end.operands]
    finally:
        state.running.pop()


def _run_op(op: Operation, state: State) -> None:
    if type(op) not in _APPLICATIONS or not isinstance(op, TransformOp):
        raise op.error("is not among the transform ops that pyopt can run")
    state.check_operands(op)
    for operand in op.consumed_operands():
        state.consume(op, operand)
    payloads = _APPLICATIONS[type(op)](op, state) or ()
    for handle, payload in zip(op.results, payloads, strict=True):
        state.bind(handle, payload)


@applies
def include(op: Include, state: State) -> Payloads:
    callee = op.callee
    assert callee, "the verifier has found it"
    if callee.is_declaration:
        callee = state.library.get(callee.sym_name, callee)
        if callee.is_declaration or callee.function_type.inputs != op.operand_types:
            raise definite(op, "unresolved external named sequence")
    arguments = [state.payload(handle) for handle in op.arguments]
    return run_sequence(callee, arguments, state, suppress=op.failures == "suppress")

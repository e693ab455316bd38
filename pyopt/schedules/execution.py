"""Runs a sequence of transform ops. Each kind of op registers a function that applies it."""

from collections.abc import Callable, Sequence
from typing import Any, get_type_hints

from pyopt.dialects.transform import Foreach, Include, NamedSequence, TransformOp
from pyopt.dialects.transform.sequences import InlineSequence, find_sequence
from pyopt.ir import Block, Diagnostic, Operation
from pyopt.ir.attributes import SymbolRefAttr
from pyopt.ir.behaviours import Behaviour, matched_ops
from pyopt.rewrite import Decline, Rewriter
from pyopt.schedules.state import Entity, SilenceableError, State, definite, silenceable

Entries = Sequence[Entity | list[Any] | None]
"""For each result of a transform op, what one target adds to it."""

Payloads = Sequence[Sequence[Entity]]
"""For each result of a transform op, what it stands for."""

applies: Behaviour[Callable[[Any, State], Payloads | None]] = Behaviour(f"{__package__}.{{module}}")
"""Registers `function(op, state)`. Those for `dialects/transform/x.py` are in `x.py` here."""


def rewritable_targets(op: Operation, state: State) -> Sequence[Operation]:
    """The payload of the op's first handle. None of it may hold the op, which is running."""
    targets = state.payload(op.operands[0])
    for target in targets:
        if target.contains(op):
            error = definite(op, "cannot apply transform to itself (or one of its ancestors)")
            raise error.with_note(target.location, "target payload op")
    return targets


def for_each_target(
    op: TransformOp, state: State, apply: Callable[[Any], Entries], failure: str = ""
) -> Payloads:
    """Apply a function to each op of the first handle.

    Targets of another kind than its annotation, and those that it declines, fail at the end.
    """
    return _apply_to_each(op, state, matched_ops(apply), apply, failure)


def _apply_to_each(
    op: TransformOp, state: State, kind: Any, apply: Callable[[Any], Entries], failure: str = ""
) -> Payloads:
    rounds = []
    failures: list[Diagnostic] = []
    for target in state.payload(op.operands[0]):
        if not isinstance(target, kind):
            failures.append(_failure(op, target, "transform applied to the wrong op kind"))
            continue
        try:
            rounds.append([_as_list(entry) for entry in apply(target)])
        except Decline as reason:
            message = failure or f"{op.name} failed to apply"
            failures.append(_failure(op, target, f"{message}: {reason}"))
        except SilenceableError as error:
            failures += error.diagnostics
    if failures:
        raise SilenceableError(*failures)
    return joined(rounds, len(op.results))


def applies_to_each(function: Callable[[Any, Any, Rewriter], Entries]) -> None:
    """Registers `function(op, target, rewriter)`, to be applied as by `for_each_target`."""
    kind = get_type_hints(function)["target"]

    def apply(op: TransformOp, state: State) -> Payloads:
        return _apply_to_each(
            op, state, kind, lambda each: function(op, each, state.rewriter(each))
        )

    applies.define(matched_ops(function), apply)


def joined(rounds: Sequence[Payloads], count: int) -> Payloads:
    """For each of `count` results, the payloads of all the rounds, one after the other."""
    return [[entity for payloads in rounds for entity in payloads[i]] for i in range(count)]


def _as_list(entry: Entity | list[Any] | None) -> list[Entity]:
    if entry is None:
        return []
    return entry if isinstance(entry, list) else [entry]


def _failure(op: TransformOp, target: Operation, message: str) -> Diagnostic:
    error = Diagnostic("error", op.location, message)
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
        return _run_block(sequence.body, arguments, state, suppress)
    finally:
        state.running.pop()


def _run_block(block: Block, arguments: Payloads, state: State, suppress: bool = False) -> Payloads:
    """Gives what the block yields. With `suppress`, an op that fails gives empty handles."""
    for argument, payload in zip(block.arguments, arguments, strict=True):
        state.bind(argument, payload)
    for op in block.without_terminator():
        try:
            run_op(op, state)
        except SilenceableError:
            if not suppress:
                raise
            for handle in op.results:
                state.bind(handle, ())
    state.check_operands(block.terminator)
    return [state.entities(handle) for handle in block.terminator.operands]


def run_op(op: Operation, state: State) -> None:
    if not (apply := applies.of(type(op))) or not isinstance(op, TransformOp):
        raise op.error("is not among the transform ops that pyopt can run")
    state.check_operands(op)
    for operand in op.consumed_operands():
        state.consume(op, operand)
    payloads = apply(op, state) or ()
    for handle, payload in zip(op.results, payloads, strict=True):
        state.bind(handle, payload)


def definition_of(op: Operation, symbol: SymbolRefAttr, state: State) -> NamedSequence:
    """A sequence that the op names. For a declaration, the library has the body."""
    found = find_sequence(op, symbol)
    assert found, "the verifier has found it"
    defined = state.library.get(found.sym_name, found) if found.is_declaration else found
    if defined.is_declaration or defined.function_type is not found.function_type:
        raise definite(op, "unresolved external named sequence")
    return defined


@applies
def sequence(op: InlineSequence, state: State) -> Payloads:
    arguments = list(map(state.entities, op.operands)) or [[state.root]]
    if extra := len(op.region.entry.arguments) - len(arguments):
        message = f"expects {extra} extra value bindings, but 0 were provided to the interpreter"
        raise definite(op, f"operation {message}")
    return _run_block(op.region.entry, arguments, state, suppress=op.failures == "suppress")


@applies
def include(op: Include, state: State) -> Payloads:
    callee = definition_of(op, op.target, state)
    arguments = [state.entities(handle) for handle in op.arguments]
    return run_sequence(callee, arguments, state, suppress=op.failures == "suppress")


@applies
def foreach(op: Foreach, state: State) -> Payloads:
    columns = [state.entities(handle) for handle in op.operands]
    for position, column in enumerate(columns):
        if len(column) != len(columns[0]) and not op.with_zip_shortest:
            raise silenceable(
                op,
                f"prior targets' payload size ({len(columns[0])}) differs from payload size "
                f"({len(column)}) of target {position}",
            )
    rows = zip(*columns, strict=False)
    rounds = [_run_block(op.region.entry, [[each] for each in row], state) for row in rows]
    return joined(rounds, len(op.outputs))

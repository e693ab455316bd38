"""Transform ops that search the payload with named sequences."""

import operator
from collections.abc import Iterator

from pyopt.dialects import transform
from pyopt.dialects.transform import NamedSequence
from pyopt.ir import Operation
from pyopt.ir.attributes import IntegerAttr
from pyopt.schedules.execution import Payloads, applies, definition_of, joined, run_sequence
from pyopt.schedules.state import SilenceableError, State, definite, silenceable

_COMPARISONS = {
    "eq": (operator.eq, "equal to"),
    "ne": (operator.ne, "not equal to"),
    "lt": (operator.lt, "less than"),
    "le": (operator.le, "less than or equal to"),
    "gt": (operator.gt, "greater than"),
    "ge": (operator.ge, "greater than or equal to"),
}


def only_target(op: Operation, state: State) -> Operation:
    if len(targets := state.payload(op.operands[0])) != 1:
        message = "requires the operand handle to point to a single payload op"
        raise definite(op, f"SingleOpMatchOpTrait {message}")
    return targets[0]


@applies
def match_name(op: transform.MatchOperationName, state: State) -> None:
    if only_target(op, state).name not in op.op_names:
        raise silenceable(op, "wrong operation name")


@applies
def match_parameters(op: transform.MatchParameters, state: State) -> None:
    found, wanted = state.entities(op.param), state.entities(op.reference)
    if len(found) != len(wanted):
        message = f"parameters have different payload lengths ({len(found)} vs {len(wanted)})"
        raise silenceable(op, message)
    holds, words = _COMPARISONS[op.predicate]
    for number, (a, b) in enumerate(zip(found, wanted, strict=True)):
        if not isinstance(a, IntegerAttr) or not isinstance(b, IntegerAttr):
            raise definite(op, "non-integer parameter value not expected")
        if a.type is not b.type:
            raise definite(op, f"mismatching integer attribute types in parameter #{number}")
        if not holds(a.value, b.value):
            error = silenceable(op, f"expected parameter to be {words} {b.value}, got {a.value}")
            note = f"value # {number} associated with the parameter defined here"
            raise error.with_note(op.param.location, note)


@applies
def collect_matching(op: transform.CollectMatching, state: State) -> Payloads:
    matcher, rounds = definition_of(op, op.matcher, state), []
    for candidate in _inside(state.payload(op.target)):
        if (found := _match(matcher, [[candidate]], state)) is not None:
            for number, entries in enumerate(found):
                if len(entries) != 1:
                    message = f"result #{number}, associated with {len(entries)} payload objects"
                    raise silenceable(op, f"{message}, expected 1")
            rounds.append(found)
    return joined(rounds, len(op.outputs))


@applies
def foreach_match(op: transform.ForeachMatch, state: State) -> Payloads:
    cases = [
        (definition_of(op, matcher, state), definition_of(op, action, state))
        for matcher, action in zip(op.matchers, op.actions, strict=True)
    ]
    roots, forwarded = state.payload(op.target), list(map(state.entities, op.forwarded))
    rounds, failure = [], None
    for candidate in _inside(roots):
        if state.is_gone(candidate) or (candidate in roots and not op.restrict_root):
            continue
        for matcher, action in cases:
            if (found := _match(matcher, [[candidate], *forwarded], state)) is None:
                continue
            try:
                rounds.append(run_sequence(action, found, state))
            except SilenceableError as error:
                failure = (
                    (failure or silenceable(op, "actions failed"))
                    .with_note(action.location, f"failed action: {error.diagnostics[0].message}")
                    .with_note(candidate.location, "when applied to this matching payload")
                )
            else:
                if not op.flatten_results and any(len(entries) != 1 for entries in rounds[-1]):
                    raise definite(
                        op,
                        f"action @{action.sym_name} has results associated with multiple payload "
                        "entities, but flattening was not requested",
                    )
            break
    if failure:
        raise failure
    return [state.payload(op.target), *joined(rounds, len(op.yielded))]


def _inside(roots: list[Operation]) -> Iterator[Operation]:
    return (op for root in roots for op in root.walk_post_order())


def _match(matcher: NamedSequence, arguments: Payloads, state: State) -> Payloads | None:
    try:
        return run_sequence(matcher, arguments, state)
    except SilenceableError:
        return None

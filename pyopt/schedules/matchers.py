"""Transform ops that search the payload with named sequences."""

from collections.abc import Iterator

from pyopt.dialects import transform
from pyopt.dialects.transform import NamedSequence
from pyopt.ir import Operation
from pyopt.schedules.execution import Payloads, applies, definition_of, joined, run_sequence
from pyopt.schedules.state import SilenceableError, State, definite, silenceable


@applies
def match_name(op: transform.MatchOperationName, state: State) -> None:
    if len(targets := state.payload(op.target)) != 1:
        raise definite(op, "requires the operand handle to point to a single payload op")
    if targets[0].name not in op.op_names:
        raise silenceable(op, "wrong operation name")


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

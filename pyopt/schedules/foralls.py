"""Transform ops that lower an `scf.forall`."""

from pyopt.conversions.parallel_loops import as_for_loops, as_parallel_loop
from pyopt.dialects import scf
from pyopt.dialects.transform.foralls import ForallLowering, ForallToFor, ForallToParallel
from pyopt.schedules.execution import Payloads, applies
from pyopt.schedules.state import State, silenceable


@applies
def forall_to_for(op: ForallToFor, state: State) -> Payloads:
    target = _only_target(op, state)
    if len(op.results) != target.rank:
        message = (
            f"op expects as many results ({len(op.results)}) "
            f"as payload has induction variables ({target.rank})"
        )
        raise silenceable(op, message).with_note(target.location, "payload op")
    loops = as_for_loops(target, state.rewriter(target))
    state.rewriter(target).erase(target)
    return [[loop] for loop in loops]


@applies
def forall_to_parallel(op: ForallToParallel, state: State) -> Payloads:
    target = _only_target(op, state)
    if len(op.results) != 1:
        error = silenceable(op, f"op expects one result, given {len(op.results)}")
        raise error.with_note(target.location, "payload op")
    loop = as_parallel_loop(target, state.rewriter(target))
    state.rewriter(target).erase(target)
    return [[loop]]


def _only_target(op: ForallLowering, state: State) -> scf.Forall:
    if len(targets := state.payload(op.target)) != 1:
        raise silenceable(op, "expected a single payload op")
    if not isinstance(target := targets[0], scf.Forall):
        error = silenceable(op, "expected the payload to be scf.forall")
        raise error.with_note(target.location, "payload op")
    if target.inits:
        raise silenceable(op, "unsupported shared outputs (didn't bufferize?)")
    return target

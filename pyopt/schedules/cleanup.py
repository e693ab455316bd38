"""Transform ops that run a pass, or patterns, on the inside of their payload."""

from pyopt.dialects import transform
from pyopt.ir import Attribute, DiagnosticError
from pyopt.ir.attributes import UNIT, ArrayAttr, IntegerAttr, StringAttr
from pyopt.ir.types import i1
from pyopt.rewrite import GreedyConfig, PatternSet, apply_greedily, eliminate_common_subexpressions
from pyopt.schedules.execution import Payloads, applies, rewritable_targets
from pyopt.schedules.pattern_sets import patterns_of
from pyopt.schedules.state import SilenceableError, State, definite, silenceable


@applies
def apply_cse(op: transform.ApplyCSE, state: State) -> None:
    for target in rewritable_targets(op, state):
        eliminate_common_subexpressions(target, state)


@applies
def apply_dce(op: transform.ApplyDCE, state: State) -> None:
    for target in rewritable_targets(op, state):
        # Backwards, so that an op's users have gone by the time that it is looked at.
        for inner in reversed(target.walk()[1:]):
            if inner.is_dead():
                state.rewriter(inner).erase(inner)


@applies
def apply_patterns(op: transform.ApplyPatterns, state: State) -> None:
    patterns = PatternSet(*(patterns_of(each) for block in op.region.blocks for each in block))
    config = GreedyConfig(
        max_iterations=None if op.max_iterations < 0 else op.max_iterations,
        max_rewrites=None if op.max_num_rewrites < 0 else op.max_num_rewrites,
        listener=state,
    )
    for target in rewritable_targets(op, state):
        # Sharing would hoist constants out of a target that is not isolated.
        own = config._replace(share_constants=target.is_isolated)
        changed = True
        while changed:
            if not apply_greedily(target, patterns, own):
                raise silenceable(target, "greedy pattern application failed")
            changed = op.apply_cse and eliminate_common_subexpressions(target, state)


@applies
def apply_registered_pass(op: transform.ApplyRegisteredPass, state: State) -> Payloads:
    options = " ".join(f"{key}={_option_text(value)}" for key, value in op.options.items)
    try:
        run_pass = state.find_pass(op.pass_name, options)
    except DiagnosticError as error:
        failure = definite(op, f"failed to add pass or pass pipeline to pipeline: {op.pass_name}")
        raise DiagnosticError(*error.diagnostics, *failure.diagnostics) from None
    if run_pass is None:
        raise definite(op, f"unknown pass or pass pipeline: {op.pass_name}")
    targets = rewritable_targets(op, state)
    for target in targets:
        try:
            run_pass(target)
        except DiagnosticError as error:
            failure = silenceable(op, "pass pipeline failed")
            failure.with_note(target.location, "target op")
            raise SilenceableError(*error.diagnostics, *failure.diagnostics) from None
    return [targets]


def _option_text(value: Attribute) -> str:
    if isinstance(value, ArrayAttr):
        return ",".join(map(_option_text, value.items))
    if isinstance(value, StringAttr) or (isinstance(value, IntegerAttr) and value.type is not i1):
        return str(value.value)
    return "true" if value is UNIT else str(value)

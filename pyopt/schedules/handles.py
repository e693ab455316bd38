"""Transform ops that find payload ops or show them, and change nothing."""

from collections.abc import Iterable

from pyopt.dialects import transform
from pyopt.ir import Diagnostic
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.blocks import ancestors_of
from pyopt.ir.diagnostics import report
from pyopt.ir.types import i64
from pyopt.schedules.execution import Payloads, applies
from pyopt.schedules.state import Entity, State, definite, describe, silenceable
from pyopt.syntax.printer import PrintOptions, to_text


@applies
def cast(op: transform.Cast, state: State) -> Payloads:
    return [state.payload(op.target)]


@applies
def split_handle(op: transform.SplitHandle, state: State) -> Payloads:
    payload, count = state.entities(op.target), len(op.parts)
    may_be_short = not op.fail_on_payload_too_small or (
        not payload and op.pass_through_empty_handle
    )
    too_many = len(payload) > count and op.overflow_result is None
    if too_many or (len(payload) < count and not may_be_short):
        handle = op.target.owner.in_message() if op.target.owner else "the argument"
        message = f"expected to contain {count} payloads but it contains {len(payload)} payloads"
        raise silenceable(op, f"{handle} {message}")
    parts = [payload[i : i + 1] for i in range(count)]
    if op.overflow_result is not None:
        parts[op.overflow_result] += payload[count:]
    return parts


@applies
def merge_handles(op: transform.MergeHandles, state: State) -> Payloads:
    merged = (each for handle in op.handles for each in state.entities(handle))
    return [_listed(merged, op.deduplicate)]


def _listed(entities: Iterable[Entity], deduplicate: bool) -> list[Entity]:
    return list(dict.fromkeys(entities) if deduplicate else entities)


@applies
def get_parent_op(op: transform.GetParentOp, state: State) -> Payloads:
    parents = []
    for target in state.payload(op.target):
        matching = [
            each
            for each in ancestors_of(target)
            if op.op_name in (None, each.name) and (each.is_isolated or not op.isolated_from_above)
        ]
        if op.nth_parent <= len(matching):
            parents.append(matching[op.nth_parent - 1])
        elif op.allow_empty_results:
            break
        else:
            error = silenceable(op, "could not find a parent op that matches all requirements")
            raise error.with_note(target.location, "target op")
    return [_listed(parents, op.deduplicate)]


@applies
def get_producer_of_operand(op: transform.GetProducerOfOperand, state: State) -> Payloads:
    producers, number = [], op.number
    for target in state.payload(op.target):
        if not 0 <= number < len(target.operands) or not (owner := target.operands[number].owner):
            message = f"could not find a producer for operand number: {number} of "
            error = silenceable(op, message + target.in_message())
            raise error.with_note(target.location, "target op")
        producers.append(owner)
    return [producers]


@applies
def get_consumers_of_result(op: transform.GetConsumersOfResult, state: State) -> Payloads:
    if not (targets := state.payload(op.target)):
        return [[]]
    if len(targets) > 1:
        raise definite(op, "handle must be mapped to exactly one payload op")
    if op.number not in range(len(targets[0].results)):
        raise definite(op, "result number overflow")
    return [targets[0].results[op.number].users]


@applies
def param_constant(op: transform.ParamConstant, state: State) -> Payloads:
    return [[op.value]]


@applies
def print_payload(op: transform.Print, state: State) -> None:
    title = "" if op.title is None else f"{op.title} "
    state.write(f"[[[ IR printer: {title}{'' if op.target else 'top-level '}]]]\n")
    options = PrintOptions(local_scope=op.use_local_scope, skip_regions=op.skip_regions)
    for target in state.payload(op.target) if op.target else [state.root]:
        state.write(to_text(target, options) + "\n")


@applies
def emit_remark_at(op: transform.EmitRemarkAt, state: State) -> None:
    for target in state.payload(op.target):
        report(Diagnostic("remark", target.location, op.message))
    for value in state.values(op.target):
        remark = Diagnostic("remark", value.location, op.message)
        report(remark.with_note(value.location, f"value handle points to {describe(value)}"))


@applies
def emit_param_as_remark(op: transform.EmitParamAsRemark, state: State) -> None:
    text = ", ".join(map(str, state.entities(op.param)))
    for place in state.payload(op.anchor) if op.anchor else [op]:
        report(Diagnostic("remark", place.location, f"{op.message} {text}" if op.message else text))


@applies
def select(op: transform.Select, state: State) -> Payloads:
    return [[target for target in state.payload(op.target) if target.name == op.op_name]]


@applies
def num_associations(op: transform.NumAssociations, state: State) -> Payloads:
    return [[IntegerAttr.of(len(state.entities(op.target)), i64)]]


@applies
def replicate(op: transform.Replicate, state: State) -> Payloads:
    return [state.entities(handle) * len(state.payload(op.pattern)) for handle in op.handles]

"""Transform ops that go from ops of the payload to its values, and back."""

from collections.abc import Sequence

from pyopt.dialects import transform
from pyopt.ir import Operation, Value
from pyopt.ir.permutations import without
from pyopt.schedules.execution import Payloads, applies
from pyopt.schedules.state import State, silenceable


@applies
def get_values(op: transform.GetValues, state: State) -> Payloads:
    return [[value for target in state.payload(op.target) for value in _chosen(op, target)]]


def _chosen(op: transform.GetValues, target: Operation) -> Sequence[Value]:
    values = target.results if isinstance(op, transform.GetResult) else target.operands
    return [values[position] for position in chosen_positions(op, target, len(values))]


def chosen_positions(op: transform.AtPositions, target: Operation, count: int) -> list[int]:
    positions: list[int] = []
    for written in op.positions:
        position = written + count if written < 0 else written
        if position not in range(count) or position in positions:
            fault, limit = "repeated position", ""
            if position < 0:
                fault = "position underflow"
            elif position >= count:
                fault, limit = "position overflow", f" for maximum {count}"
            error = silenceable(op, f"{fault} {position} (updated from {written}){limit}")
            note = "while considering positions of this payload operation"
            raise error.with_note(target.location, note)
        positions.append(position)
    return without(range(count), positions) if op.is_all or op.is_inverted else positions


@applies
def get_defining_op(op: transform.GetDefiningOp, state: State) -> Payloads:
    owners = []
    for value in state.values(op.target):
        if value.owner is None:
            error = silenceable(op, "cannot get defining op of block argument")
            raise error.with_note(value.location, "target value")
        owners.append(value.owner)
    return [owners]

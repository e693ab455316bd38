"""The tosa dialect. An operator has no meaning of its own here: its lowering runs in its place."""

from collections.abc import Sequence
from contextvars import Context
from typing import Any

from pyopt.conversions.tosa.stages import lower_tosa
from pyopt.dialects import func, tosa
from pyopt.interpreter.machine import Datum, Frame, runs, runs_lanewise
from pyopt.ir import Block, DiagnosticError, Operation, Region, Type, Value
from pyopt.ir.types import FunctionType, TensorType, UnrankedTensorType
from pyopt.ir.verifier import verify
from pyopt.rewrite import Builder
from pyopt.runtime.arrays import Array
from pyopt.runtime.constants import constant
from pyopt.runtime.errors import CannotRun, RunError


@runs
def _constant(op: tosa.Const | tosa.ConstShape, frame: Frame) -> Array:
    if isinstance(op, tosa.Const) and op.values.type is not op.result.type:
        raise CannotRun("its type is quantized")
    return constant(op.values, op.values.type)


@runs
def _operator(op: tosa.Operator, frame: Frame) -> list[Datum]:
    """An operand without a rank takes the shape that it has in this run."""
    types = tuple(
        TensorType(frame[each].shape, each.type.element)
        if isinstance(each.type, UnrankedTensorType)
        else each.type
        for each in op.operands
    )
    return _run_lowered(op, types, frame)


@runs_lanewise
def _apply_scale(op: tosa.ApplyScale, frame: Frame) -> list[Datum]:
    return _run_lowered(op, op.operand_types, frame)


def _run_lowered(op: Operation, types: Sequence[Type], frame: Frame) -> list[Datum]:
    plans, key = frame.machine.plans, (_lowered, op, *types)
    if key not in plans:
        plans[key] = Context().run(_lowered, op, types)  # where no observer of rewrites hears of it
    try:
        return frame.machine.call(plans[key], frame.all(op.operands))
    except RunError as error:
        error.op = None  # the blame goes to the op that the user wrote
        raise


def _lowered(op: Operation, types: Sequence[Type]) -> func.Func:
    """A function from the op's operands to its results."""
    body = Block(types)
    builder = Builder(body, location=op.location)
    # Small constants are settings, which the lowering may have to know.
    operands = [
        builder.clone(each.owner).result if each.owner and _is_setting(each) else argument
        for each, argument in zip(op.operands, body.arguments, strict=True)
    ]
    copy = builder.insert(type(op)(operands, op.result_types, op.all_attributes))
    builder.insert(func.Return(copy.results))
    signature = FunctionType(tuple(types), op.result_types)
    function = func.Func.build(sym_name="lowered", function_type=signature, region=Region(body))
    try:
        verify(copy)
        lower_tosa(function)
    except DiagnosticError as error:
        reason = error.diagnostics[0].message.removeprefix(f"'{op.name}' op ")
        raise CannotRun(reason) from None
    return function


def _is_setting(value: Value) -> bool:
    return value.constant is not None and len(tosa.known_shape(value) or ()) <= 1


@runs
def _cond_if(op: tosa.CondIf, frame: Frame) -> list[Any]:
    taken = op.then_graph if _is_true(frame[op.condition], frame) else op.else_graph
    return frame.run_region(taken, frame.all(op.inputs))


@runs
def _while_loop(op: tosa.WhileLoop, frame: Frame) -> list[Any]:
    values = frame.all(op.inputs)
    while _is_true(frame.run_region(op.cond_graph, values)[0], frame):
        values = frame.run_region(op.body_graph, values)
    return values


def _is_true(condition: Array, frame: Frame) -> bool:
    frame.check_shape(condition.shape, [1] * len(condition.shape))
    return bool(condition.defined().all())

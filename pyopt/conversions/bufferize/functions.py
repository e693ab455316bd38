"""Sums up what a function does with its tensors, so that a call can be analysed like any op."""

from collections import Counter

from pyopt.conversions.bufferize.analysis import Analysis
from pyopt.conversions.bufferize.model import is_tensor
from pyopt.conversions.bufferize.program import Parameter, Summary
from pyopt.dialects import arith, bufferization, func, memref
from pyopt.ir import Operation
from pyopt.ir.attributes import StringAttr
from pyopt.ir.types import AnyMemRefType, AnyTensorType, FunctionType

ACCESS = "bufferization.access"


def summarize(function: func.Func, analysis: Analysis) -> Summary:
    if function.is_declaration:
        return presumed_summary(function, function.function_type)
    arguments = [each for each in function.body.arguments if is_tensor(each)]
    returns = function.return_ops()
    columns = {
        position: values
        for position, values in enumerate(zip(*(op.operands for op in returns), strict=True))
        if is_tensor(values[0])
    }
    sets = {position: set(map(analysis.aliases, values)) for position, values in columns.items()}
    parameters = {}
    for argument in arguments:
        own = analysis.aliases(argument)
        access = _declared_access(function, argument.index)
        is_read, is_written = access or (analysis.facts.is_read(argument), bool(own.writes))
        aliases = [position for position in columns if own in sets[position]]
        parameters[argument.index] = Parameter(is_read, is_written, aliases)
    equivalent_arguments = {
        position: argument.index
        for position, values in columns.items()
        for argument in arguments
        if all(analysis.are_equivalent(value, argument) for value in values)
    }
    # Results that share a parameter's buffer are known to the caller as aliases of its operand.
    given = set(map(analysis.aliases, arguments))
    returned = Counter(each for found in sets.values() for each in found if each not in given)
    read_only = frozenset(
        position
        for position, found in sets.items()
        if any(returned[each] > 1 or set(each.read_only) - set(arguments) for each in found)
    )
    return Summary(parameters, equivalent_arguments, read_only)


def presumed_summary(function: func.Func, type: FunctionType) -> Summary:
    """The worst case, for a function whose body is out of sight or not yet analysed."""
    results = [i for i, each in enumerate(type.results) if isinstance(each, AnyTensorType)]
    parameters = {
        position: Parameter(*(_declared_access(function, position) or (True, True)), results)
        for position, each in enumerate(type.inputs)
        if isinstance(each, AnyTensorType)
    }
    may_be_shared = not function.is_declaration and (
        len(results) > 1 or any(_may_give_constant(op, function) for op in function.walk())
    )
    return Summary(parameters, {}, frozenset(results if may_be_shared else ()))


def _may_give_constant(op: Operation, function: func.Func) -> bool:
    if not any(isinstance(each, AnyTensorType | AnyMemRefType) for each in op.result_types):
        return False
    if isinstance(op, func.Call):
        return op.callee != function.sym_name
    return isinstance(op, arith.Constant | bufferization.ToTensor | memref.GetGlobal)


def _declared_access(function: func.Func, position: int) -> tuple[bool, bool] | None:
    """Whether the argument is read, and whether it is written."""
    access = function.argument_attributes(position).get(ACCESS)
    if not isinstance(access, StringAttr):
        return None
    return "read" in access.value, "write" in access.value

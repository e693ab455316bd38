"""Puts each kernel's new function in the place of the old, and has its callers pass buffers."""

from collections import defaultdict
from collections.abc import Sequence

from pyopt.cpu.code.functions import KernelEmitter, Parameter, allocate, flat_type
from pyopt.cpu.code.packing import Panels
from pyopt.cpu.graph.constants import contents
from pyopt.cpu.graph.sizes import product, reshaped
from pyopt.cpu.kernels.grouping import find_kernels
from pyopt.cpu.kernels.outlining import is_weight
from pyopt.cpu.kernels.stages import Stages
from pyopt.dialects import bufferization, func, shaped
from pyopt.ir import DYNAMIC, Mixed, Operation, Region, Value
from pyopt.ir.attributes import UNIT, DictionaryAttr
from pyopt.ir.symbols import nearest_symbol_table
from pyopt.ir.types import FunctionType, MemRefType, RankedType, TensorType
from pyopt.rewrite import Decline, NoMatch, Rewriter, housekeeping, pattern
from pyopt.rewrite.apply import apply_once, erase_dead_ops
from pyopt.runtime.memory import WeightMemory
from pyopt.runtime.target import Target


class Calls:
    def __init__(self, module: Operation) -> None:
        self.module = module
        self.of: dict[str, list[func.Call]] = defaultdict(list)
        for call in module.walk(func.Call):
            if nearest_symbol_table(call) is module:
                self.of[call.callee].append(call)
        self._memory = WeightMemory()
        self._constants: dict[tuple[Value, Panels | None], Value] = {}

    def argument(self, rewriter: Rewriter, operand: Value, parameter: Parameter) -> Value:
        if parameter.dim is not None:
            return rewriter.as_value(shaped.size_of(rewriter, operand, parameter.dim))
        if not isinstance(operand.type, TensorType):
            return operand
        if parameter.panels:
            if (key := (operand, parameter.panels)) not in self._constants:
                packed = parameter.panels.pack(contents(operand).data)
                value = self._memory.attribute(packed, operand.type.element)
                self._constants[key] = rewriter.after_value(operand).constant(value)
            flat = self._constants[key]
        else:
            size = product(rewriter, shaped.sizes_of(rewriter, operand))
            flat = reshaped(rewriter, operand, [_as_typed(rewriter, size, operand.type)])
        return rewriter.emit(
            bufferization.ToBuffer.build(source=flat, read_only=True, result=flat_type(flat.type))
        )


@housekeeping
@pattern
def emit_kernel(op: func.Func, rewriter: Rewriter, calls: Calls, target: Target) -> None:
    """
        %y = call @kernel(%x, %weights) : tensors

    becomes

        %buffer = memref.alloc()
        call @kernel(to_buffer %x, to_buffer %packed_weights, %buffer)
        %y = to_tensor %buffer
    """
    if func.KERNEL not in op.attributes or len(op.function_type.results) != 1 or op.is_declaration:
        raise NoMatch("it is not a kernel on tensors")
    if op.parent is not calls.module or op.sym_visibility != "private":
        raise NoMatch("its callers are not all known")
    sites, body = calls.of[op.sym_name], op.body
    weights = [
        each
        for each in body.arguments
        if all(is_weight(call.operands[each.index]) for call in sites)
    ]
    kernels = find_kernels(Stages(body), weights.__contains__)
    inside = {each for kernel in kernels for each in kernel.ops}
    is_whole = all(
        each in inside or each.constant_value is not None for each in body.without_terminator()
    )
    if [kernel.output for kernel in kernels] != body.terminator.operands or not is_whole:
        raise Decline("its ops do not make one kernel")
    emitter = KernelEmitter(kernels[0], weights, target)
    new = op.with_fields(
        region=Region(emitter.emit()), function_type=FunctionType(emitter.body.argument_types, ())
    )
    description = op.attributes[func.KERNEL]
    assert isinstance(description, DictionaryAttr)
    new.attributes[func.KERNEL] = DictionaryAttr.of({**description.entries, "vectorized": UNIT})
    for argument in new.body.arguments:
        if isinstance(argument.type, MemRefType):
            new.set_argument_attributes(argument.index, {"llvm.noalias": UNIT})
    for call in sites:
        _call_on_buffers(rewriter.at(call), call, list(emitter.parameters), calls)
    rewriter.replace(op, new)


def _call_on_buffers(
    rewriter: Rewriter, call: func.Call, parameters: Sequence[Parameter], calls: Calls
) -> None:
    type = call.result.ranked_type
    count = type.shape.count(DYNAMIC)
    sizes = shaped.mixed_sizes(call.result, call.operands[len(call.operands) - count :])
    arguments = [calls.argument(rewriter, call.operands[each.operand], each) for each in parameters]
    size = product(rewriter, sizes)
    buffer = allocate(rewriter, _as_typed(rewriter, size, type), type.element)
    rewriter.insert(func.Call.build(callee=call.callee, arguments=[*arguments, buffer]))
    flat = type.with_shape(buffer.ranked_type.shape)
    result = rewriter.emit(bufferization.ToTensor.build(source=buffer, restrict=True, result=flat))
    rewriter.replace(call, shaped.cast_to(rewriter, reshaped(rewriter, result, sizes), type))


def _as_typed(rewriter: Rewriter, size: Mixed, type: RankedType) -> Mixed:
    """The kernel's parameter is dynamic if the tensor's type is, even where the size is known."""
    return size if type.is_static else rewriter.as_value(size)


def emit_kernels(module: Operation, target: Target) -> None:
    apply_once(module, [emit_kernel.configured(calls=Calls(module), target=target)])
    erase_dead_ops(module)

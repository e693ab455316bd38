"""Functions take and return buffers, and a call does what the summary of its callee says."""

from pyopt.analysis.flows import sources_of
from pyopt.conversions.bufferize.buffer_types import BufferTypes
from pyopt.conversions.bufferize.functions import presumed_summary
from pyopt.conversions.bufferize.model import Access, Alias, Bufferizable, is_tensor
from pyopt.conversions.bufferize.ops.cf import rewrite_blocks
from pyopt.conversions.bufferize.options import Options
from pyopt.conversions.bufferize.program import Summary
from pyopt.conversions.bufferize.rewriter import BufferRewriter
from pyopt.dialects import bufferization, func
from pyopt.ir import AffineMap, Type, Value
from pyopt.ir.attribute_kinds import BOOL
from pyopt.ir.attributes import StridedLayoutAttr
from pyopt.ir.types import AnyMemRefType, AnyTensorType, FunctionType, MemRefType, TensorType
from pyopt.rewrite import Replacement


class Func(Bufferizable):
    op: func.Func

    def is_writable(self, value: Value) -> bool:
        hints = self.op.argument_attributes(value.index) if value.block is self.op.body else {}
        return "bufferization.writable" not in hints or BOOL.unwrap(hints["bufferization.writable"])

    def buffer_type(self, value: Value, types: BufferTypes) -> AnyMemRefType:
        if value.block is not self.op.body:
            return types.joined(value, sources_of(value))
        type = _parameter_type(self.op, value.index, self.program.options)
        assert isinstance(type, AnyMemRefType)
        return type

    def rewrite(self, rewriter: BufferRewriter) -> None:
        self.op.function_type = type = _signature(self.op, self.program.options)
        rewrite_blocks(self.op.region, rewriter)
        for op in self.op.return_ops():
            for position, value in enumerate(op.operands):
                if is_tensor(value):
                    to_buffer = bufferization.ToBuffer.create(value, type.results[position])
                    op.set_operand(position, rewriter.at(op, rewriter.listener).emit(to_buffer))


class Return(Bufferizable):
    op: func.Return

    def rewrite(self, rewriter: BufferRewriter) -> None:
        """That is left to the function."""


class Call(Bufferizable):
    op: func.Call

    @property
    def _summary(self) -> Summary:
        callee = self.program.callee(self.op)
        # A callee that was bufferized without analysis has no tensors left in its own type.
        type = FunctionType(self.op.operand_types, self.op.result_types)
        return self.program.summaries.get(callee) or presumed_summary(callee, type)

    def access(self, position: int) -> Access:
        summary = self._summary
        is_read, is_written, results = summary.parameters[position]
        is_same = len(results) == 1 and results[0] in summary.equivalent_arguments
        aliases = [Alias(self.op.results[each], is_same, is_same) for each in results]
        return Access(is_read, is_written, aliases)

    def is_writable(self, value: Value) -> bool:
        return value.index not in self._summary.read_only

    def buffer_type(self, value: Value, types: BufferTypes) -> AnyMemRefType:
        type = _signature(self.program.callee(self.op), self.program.options).results[value.index]
        assert isinstance(type, AnyMemRefType)
        return type

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        self.program.called.add(callee := self.program.callee(self.op))
        type = _signature(callee, self.program.options)
        operands = map(rewriter.converted, map(rewriter.buffer, self.op.operands), type.inputs)
        return func.Call(operands, type.results, self.op.all_attributes)


def _signature(function: func.Func, options: Options) -> FunctionType:
    """The function's type once it is bufferized, which it may be already."""
    type = function.function_type
    inputs = [_parameter_type(function, position, options) for position in range(len(type.inputs))]
    return FunctionType(tuple(inputs), tuple([_at_boundary(t, options) for t in type.results]))


def _parameter_type(function: func.Func, position: int, options: Options) -> Type:
    type = function.function_type.inputs[position]
    layout = function.argument_attributes(position).get("bufferization.buffer_layout")
    if not (isinstance(layout, AffineMap | StridedLayoutAttr) and isinstance(type, TensorType)):
        return _at_boundary(type, options)
    if (layout.num_dims if isinstance(layout, AffineMap) else len(layout.strides)) != type.rank:
        raise function.error(f"has a buffer_layout of the wrong rank for argument #{position}")
    is_identity = isinstance(layout, AffineMap) and layout.is_identity
    return MemRefType(type.shape, type.element, None if is_identity else layout)


def _at_boundary(type: Type, options: Options) -> Type:
    if not isinstance(type, AnyTensorType):
        return type
    return BufferTypes.presumed(type, options.function_boundary_type_conversion)

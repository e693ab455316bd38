"""Puts ops on buffers in the place of ops on tensors, all of which now work in place.

Rewritten ops meet the others through `to_tensor` and `to_buffer`. Those cancel at the end.
"""

from collections.abc import Iterable, Sequence
from typing import Self

from pyopt.conversions.bufferize.buffer_types import BufferTypes
from pyopt.conversions.bufferize.model import is_tensor, tensors_defined_by
from pyopt.conversions.bufferize.program import Program, has_tensors
from pyopt.dialects import func, memref, shaped, tensor
from pyopt.dialects.bufferization import AllocTensor, ToBuffer, ToTensor
from pyopt.dialects.memref.casts import layout_implies
from pyopt.dialects.memref.layout import layout_symbol_count
from pyopt.ir import DYNAMIC, Attribute, DiagnosticError, Operation, Type, Value
from pyopt.ir.traits import elementwise
from pyopt.ir.types import MemRefType, shape_of
from pyopt.rewrite import Builder, Listener, Replacement, Rewriter


def rewrite_ops(ops: Sequence[Operation], program: Program) -> None:
    """The ops are given in post-order."""
    sweep = _Sweep(ops, program)
    for op in sweep.pending:  # which grows
        if op.block and _is_on_tensors(op) and (model := program.model(op)):
            rewriter = BufferRewriter.at(op, sweep)
            if (replacement := model.rewrite(rewriter)) is not None:
                rewriter.replace(op, replacement)
    for op in sweep.materializations:
        if isinstance(op, ToBuffer) and op.block:
            BufferRewriter.at(op, sweep).cancel(op)
    for op in sweep.materializations:
        if isinstance(op, ToTensor) and not op.is_used:
            op.erase()
    if program.options.allow_unknown_ops:
        return
    for op in sweep.pending:
        is_left = op.block and _is_on_tensors(op) and program.options.allows(op.dialect)
        if is_left and (op.is_used or op.all_effects()):
            raise _left_over(op)


class BufferRewriter(Rewriter):
    """A rewriter that takes buffers as the replacements of tensors."""

    @property
    def _sweep(self) -> "_Sweep":
        assert isinstance(self.listener, _Sweep)
        return self.listener

    @property
    def types(self) -> BufferTypes:
        return self._sweep.types

    def buffer(self, value: Value) -> Value:
        """The buffer of a tensor. Any other value is given back."""
        if not is_tensor(value):
            return value
        if to_tensor := value.defined_by(ToTensor):
            return to_tensor.source
        return self.after_value(value).emit(ToBuffer.create(value, self.types.of(value)))

    def allocate(self, type: Type, sizes: Sequence[Value] = ()) -> Value:
        """A new buffer, given a value for each of its dynamic sizes."""
        alignment = self._sweep.program.options.buffer_alignment or None
        return self.emit(memref.Alloc.build(dynamic_sizes=sizes, alignment=alignment, result=type))

    def copy(self, source: Value, target: Value) -> None:
        if self._sweep.program.options.memcpy_op == "linalg.copy":
            from pyopt.dialects import linalg

            self.insert(linalg.Copy.create([source], [target]))
        else:
            self.insert(memref.Copy.build(source=source, target=target))

    def duplicate(self, buffer: Value, type: Type) -> Value:
        """A new buffer with the same contents."""
        copy = self.allocate(type, _measured(self, buffer, type, memref.Dim))
        self.copy(buffer, copy)
        return copy

    def converted(self, buffer: Value, type: Type) -> Value:
        """The buffer under another type: through a cast if that is sure to hold, else a copy."""
        if buffer.type is type:
            return buffer
        if not isinstance(type, MemRefType) or (
            memref.Cast.can_convert(buffer.type, type) and layout_implies(buffer.type, type)
        ):
            return self.emit(memref.Cast.create(buffer, type))
        if layout_symbol_count(type):  # which cannot be allocated from its sizes alone
            plain = self.duplicate(buffer, self.types.contiguous(type, type.memory_space))
            return self.emit(memref.Cast.create(plain, type))
        return self.duplicate(buffer, type)

    def on_buffers(self, op: Operation) -> list[Value]:
        """Insert the same op with buffers for operands. Each tensor result must be an init's."""
        operands = list(map(self.buffer, op.operands))
        kept = [result.type for result in op.results if not is_tensor(result)]
        regions = [region.take_blocks() for region in op.regions]
        others = iter(self.insert(type(op)(operands, kept, op.all_attributes, regions)).results)
        inits = op.init_positions if isinstance(op, shaped.DestinationStyle) else ()
        return [operands[inits[r.index]] if is_tensor(r) else next(others) for r in op.results]

    def retype(self, values: Iterable[Value]) -> None:
        """Turn the tensors among these results or block arguments into buffers, in place."""
        for value in filter(is_tensor, values):
            uses, old, value.type = value.uses, value.type, self.types.of(value)
            to_tensor = self.after_value(value).emit(ToTensor.create(value, old))
            for user, position in uses:
                user.set_operand(position, to_tensor)

    def replace(self, op: Operation, replacement: Replacement) -> None:
        values = self.values_of(op, replacement)
        for result, value in zip(op.results, values, strict=True):
            if is_tensor(result) and not is_tensor(value):
                values[result.index] = self.after(op).emit(ToTensor.create(value, result.type))
        super().replace(op, values)

    def cancel(self, op: ToBuffer) -> None:
        """to_buffer(to_tensor(%m)) -> %m"""
        to_tensor, type = op.source.defined_by(ToTensor), op.result.type
        if to_tensor and (
            isinstance(to_tensor.source.type, MemRefType) or not isinstance(type, MemRefType)
        ):
            self.replace(op, self.converted(to_tensor.source, type))

    def after_value(self, value: Value) -> Self:
        there = super().after_value(value)
        there.location = value.location
        return there


class _Sweep(Listener):
    def __init__(self, ops: Sequence[Operation], program: Program) -> None:
        self.program = program
        self.types = BufferTypes(ops, program)
        self.pending: list[Operation] = []
        self.materializations: list[Operation] = []
        for op in ops:
            self.inserted(op)

    def inserted(self, op: Operation) -> None:
        if isinstance(op, ToBuffer | ToTensor):
            self.materializations.append(op)
        elif _is_on_tensors(op):
            self.pending.append(op)


def copy_of(builder: Builder, value: Value) -> Value:
    """The same tensor, in a buffer of its own."""
    return builder.emit(AllocTensor.build(copy=value, result=value.type))


def blank_like(builder: Builder, value: Value, memory_space: Attribute | None = None) -> Value:
    """A tensor of the same sizes, with a buffer of its own and no contents."""
    sizes = dynamic_sizes_of(builder, value)
    blank = AllocTensor.build(dynamic_sizes=sizes, memory_space=memory_space, result=value.type)
    return builder.emit(blank)


def dynamic_sizes_of(builder: Builder, value: Value) -> list[Value]:
    """A tensor's size for each `?`. Where they can, these come from the operands of its op."""
    if value.defined_by(shaped.HasResultSizes):
        return shaped.dynamic_result_sizes(builder, value)
    return _measured(builder, value, value.type, tensor.Dim)


def _measured(builder: Builder, value: Value, like: Type, dim: type[shaped.Dim]) -> list[Value]:
    """The value's size for each `?` of a type, by ops that are not folded."""
    dims = (position for position, size in enumerate(shape_of(like)) if size == DYNAMIC)
    return [builder.emit(dim.create(value, builder.constant(position))) for position in dims]


def _left_over(op: Operation) -> DiagnosticError:
    advice = "the option allow-unknown-ops leaves it on tensors"
    if elementwise in op.traits:
        advice = "run --convert-elementwise-to-linalg first"
    return op.error("op was not bufferized", named=False).with_note(op.location, advice)


def _is_on_tensors(op: Operation) -> bool:
    if isinstance(op, func.Func) and has_tensors(op.function_type):
        return True
    return any(map(is_tensor, op.operands)) or bool(tensors_defined_by(op))

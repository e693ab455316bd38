"""Bufferizes one op. It works in a buffer of its own, so there is nothing to analyse."""

from typing import NamedTuple

from pyopt.conversions.bufferize.buffer_types import BufferTypes
from pyopt.conversions.bufferize.model import is_tensor, operand_of, tensor_uses
from pyopt.conversions.bufferize.options import Options
from pyopt.conversions.bufferize.program import Program
from pyopt.conversions.bufferize.rewriter import dynamic_sizes_of, rewrite_ops
from pyopt.dialects import bufferization, linalg, memref, shaped, tensor, vector
from pyopt.ir import Attribute, Operation, Value
from pyopt.ir.types import TensorType
from pyopt.ir.values import Use, as_mixed
from pyopt.rewrite import Builder, Decline, Rewriter
from pyopt.transforms.tensor.destinations import check_pad, fill_with_padding


class Allocation(NamedTuple):
    """How the buffer is made and filled."""

    memory_space: Attribute | None = None
    on_stack: bool = False
    is_freed: bool = False  # at the end of the block; the caller promises that it is dead by then
    memcpy_op: str = "bufferization.materialize_in_destination"
    destination_only: bool = False  # the op itself stays on tensors

    def allocate(self, builder: Builder, like: Value) -> Value:
        kind = memref.Alloca if self.on_stack else memref.Alloc
        type = BufferTypes.contiguous(like.type, self.memory_space)
        sizes = dynamic_sizes_of(builder, like)
        buffer = builder.emit(kind.build(dynamic_sizes=sizes, result=type))
        if self.is_freed and not self.on_stack and (block := builder.block):
            end = block.last if block.last and block.last.is_terminator else None
            (builder.before(end) if end else builder.at_end(block)).insert(memref.Dealloc([buffer]))
        return buffer

    def copy(self, builder: Builder, source: Value, buffer: Value) -> None:
        if self.memcpy_op == bufferization.MaterializeInDestination.name:
            kind = bufferization.MaterializeInDestination
            builder.insert(kind.build(source=source, dest=buffer, writable=True))
            return
        type = BufferTypes.general(source.type)
        source = builder.emit(
            bufferization.ToBuffer.build(source=source, read_only=True, result=type)
        )
        if self.memcpy_op == memref.Copy.name:
            builder.insert(memref.Copy.build(source=source, target=buffer))
        else:
            builder.insert(linalg.Copy.create([source], [buffer]))


def bufferize_to_allocation(op: Operation, rewriter: Rewriter, how: Allocation) -> Value:
    """insert %v into %t -> %m = alloc; copy %t to %m; store %v, %m; to_tensor %m

    Gives the buffer.
    """
    if isinstance(op, tensor.Pad | bufferization.AllocTensor):
        buffer = _allocate_result(op, rewriter, how)
        rewriter.replace(op, _as_tensor(buffer, op.result, is_sole=True))
        return buffer
    if isinstance(op.parent, vector.Mask):
        raise Decline("its vector.mask has no room for other ops; give that as the target")
    program = Program(Options())
    worker = op.region.entry.first if isinstance(op, vector.Mask) else op
    assert worker
    use = _destination(worker, program)
    dest = operand_of(use)
    if not how.destination_only and any(map(tensor_uses, worker.walk()[1:])):
        raise Decline("ops inside it work on tensors too")

    buffer = how.allocate(rewriter, dest)
    source = program.model(dest.owner) if dest.owner else None
    if not source or source.defines_contents():
        how.copy(rewriter, dest, buffer)
    rewriter.set_operand(*use, rewriter.emit(_as_tensor(buffer, dest, how.destination_only)))
    if not how.destination_only:
        uses = [use for result in filter(is_tensor, op.results) for use in result.uses]
        rewrite_ops(op.walk_post_order(), program)
        for use in uses:
            if to_tensor := operand_of(use).defined_by(bufferization.ToTensor):
                rewriter.update(to_tensor, restrict=True, writable=True)
    return buffer


def _destination(op: Operation, program: Program) -> Use:
    """The one operand whose buffer the op's results share."""
    if (model := program.model(op)) is None:
        raise Decline("it has no way to work on buffers")
    uses = [use for use in tensor_uses(op) if model.access(use[1]).aliases]
    if len(uses) != 1 or not op.results or not isinstance(operand_of(uses[0]).type, TensorType):
        raise Decline("its results do not share the buffer of exactly one ranked operand")
    return uses[0]


def _allocate_result(
    op: tensor.Pad | bufferization.AllocTensor, rewriter: Rewriter, how: Allocation
) -> Value:
    if isinstance(op, bufferization.AllocTensor):
        buffer = how.allocate(rewriter, op.result)
        if op.copy:
            how.copy(rewriter, op.copy, buffer)
        return buffer
    check_pad(op)
    buffer, low = how.allocate(rewriter, op.result), list(map(as_mixed, op.low))
    if op.may_add_elements:
        fill_with_padding(op, rewriter, buffer)
    _, sizes, strides = shaped.corner_of(shaped.sizes_of(rewriter, op.source))
    how.copy(rewriter, op.source, rewriter.emit(memref.SubView.create(buffer, low, sizes, strides)))
    return buffer


def _as_tensor(buffer: Value, like: Value, is_sole: bool) -> bufferization.ToTensor:
    kind = bufferization.ToTensor
    return kind.build(source=buffer, restrict=is_sole, writable=is_sole, result=like.type)

"""Transform ops that make a copy or an allocation explicit."""

from pyopt.conversions.bufferize.allocations import Allocation, bufferize_to_allocation
from pyopt.dialects import linalg, memref, scf, tensor, transform
from pyopt.dialects.linalg.structured import element_types
from pyopt.ir import Operation
from pyopt.ir.types import MemRefType
from pyopt.rewrite import Rewriter
from pyopt.schedules.execution import Entries, Payloads, applies, applies_to_each, for_each_target
from pyopt.schedules.state import State, silenceable


@applies
def to_allocation(op: transform.BufferizeToAllocation, state: State) -> Payloads:
    on_stack, destination_only = op.alloc_op == memref.Alloca.name, op.bufferize_destination_only
    how = Allocation(op.memory_space, on_stack, op.emit_dealloc, op.memcpy_op, destination_only)

    def run(target: Operation) -> Entries:
        block, before, after = target.block, target.previous, target.next
        buffer = bufferize_to_allocation(target, state.rewriter(target), how)
        assert block
        new: list[Operation] = []  # what now lies between the target's old neighbours
        each = before.next if before else block.first
        while each and each is not after:
            if each is not target:
                new += each.walk()
            each = each.next
        frees = (user for user in buffer.users if isinstance(user, memref.Dealloc))
        return [buffer, list(dict.fromkeys([*new, *frees]))]

    return for_each_target(op, state, run, "failed to bufferize operation")


@applies_to_each
def insertion_to_copy(
    op: transform.InsertSliceToCopy, target: tensor.SliceInsertion, rewriter: Rewriter
) -> Entries:
    if (copy := target.source.defined_by(linalg.Copy)) is None:
        rewriter = rewriter.before(scf.outside_in_parallel(target))
        slice = tensor.ExtractSlice.create(target.dest, *target.box, target.source.type)
        copy = rewriter.insert(linalg.Copy.create([target.source], [rewriter.emit(slice)]))
        rewriter.update(target, source=copy.result)
    return [copy]


@applies_to_each
def copy_to_memref(
    op: transform.LinalgCopyToMemRef, target: Operation, rewriter: Rewriter
) -> Entries:
    if not isinstance(target, linalg.Copy):
        message = "only linalg.copy target ops are supported"
    elif target.results:
        message = "cannot transform a linalg.copy on tensors into a memref.copy"
    elif not isinstance(target.inputs[0].type, MemRefType):
        message = "cannot transform a linalg.copy which input has no shape"
    elif len(set(element_types(target.operands))) > 1:
        message = (
            "cannot transform a linalg.copy with different source and destination element types "
        )
    elif not target.indexing_maps[0].is_identity:
        message = "cannot transform a linalg.copy that broadcasts"
    else:
        rewriter.replace(target, copy := memref.Copy(target.operands))
        return [copy]
    raise silenceable(op, message).with_note(target.location, "target op")

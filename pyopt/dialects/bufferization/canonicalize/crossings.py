"""Round trips between tensors and memrefs vanish, and queries go to the original."""

from pyopt.dialects import memref, tensor
from pyopt.dialects.bufferization import AllocTensor, ToBuffer, ToTensor
from pyopt.dialects.memref.casts import layout_implies
from pyopt.dialects.memref.layout import find_layout
from pyopt.dialects.shaped import (
    cast_to,
    constant_dim,
    dynamic_sizes,
    mixed_sizes,
    sizes_of,
    static_sizes,
    with_constants,
)
from pyopt.ir import DYNAMIC, Effect, Operation
from pyopt.ir.types import AnyMemRefType, MemRefType, TensorType
from pyopt.rewrite import Decline, Folded, PatternSet, Replacement, Rewriter, fold, producer

patterns = PatternSet()


@fold
def tensor_of_its_buffer(op: ToTensor) -> Folded:
    """With any op in between, the buffer might have been written."""
    first = op.source.defined_by(ToBuffer)
    return first.source if first and first.next is op else None


@fold
def buffer_of_its_tensor(op: ToBuffer) -> Folded:
    first = op.source.defined_by(ToTensor)
    return first.source if first and first.source.type is op.result.type else None


@patterns.add
def size_of_allocation(op: tensor.Dim, rewriter: Rewriter) -> Replacement:
    """dim(alloc_tensor(%n), 0) -> %n"""
    allocation = producer(op.source, AllocTensor)
    if (dim := constant_dim(op)) is None:
        raise Decline("the dimension is not a constant below the rank")
    if allocation.copy:
        return tensor.Dim.create(allocation.copy, op.index)
    return rewriter.as_value(mixed_sizes(op.source, allocation.dynamic_sizes)[dim])


@patterns.add
def constant_sizes_into_allocation(op: AllocTensor, rewriter: Rewriter) -> Replacement:
    """alloc_tensor(%c4) : ? -> cast(alloc_tensor() : 4)"""
    if with_constants(op.dynamic_sizes) == op.dynamic_sizes:
        raise Decline("no size is a constant value")
    sizes = with_constants(mixed_sizes(op.result, op.dynamic_sizes))
    refined = AllocTensor.build(
        dynamic_sizes=dynamic_sizes(sizes),
        memory_space=op.memory_space,
        result=op.result.ranked_type.with_shape(static_sizes(sizes)),
    )
    return cast_to(rewriter, rewriter.emit(refined), op.result.type)


@patterns.add
def size_of_tensor_from_buffer(op: tensor.Dim, rewriter: Rewriter) -> Replacement:
    """tensor.dim(to_tensor(%m), %i) -> memref.dim(%m, %i)"""
    return memref.Dim.create(producer(op.source, ToTensor).source, op.index)


@patterns.add
def size_of_buffer_from_tensor(op: memref.Dim, rewriter: Rewriter) -> Replacement:
    """memref.dim(to_buffer(%t), %i) -> tensor.dim(%t, %i)"""
    return tensor.Dim.create(producer(op.source, ToBuffer).source, op.index)


@patterns.add
def load_from_tensor(op: ToBuffer, rewriter: Rewriter) -> None:
    """load(to_buffer(%t))[%i] -> extract %t[%i], for every load"""
    users = op.result.users
    if not (loads := [user for user in users if isinstance(user, memref.Load)]):
        raise Decline("nothing loads from the buffer")
    if not op.read_only and not all(map(_only_reads, users)):
        raise Decline("the buffer may be written")
    for load in loads:
        extract = tensor.Extract.create(op.source, load.indices)
        extract.location = load.location
        rewriter.replace(load, extract)


def _only_reads(user: Operation) -> bool:
    """Whether an op neither writes a buffer nor passes it on, unless out of the function."""
    if user.is_terminator:
        return bool(user.parent and user.parent.is_isolated and not user.successors)
    aliases = any(isinstance(type, AnyMemRefType) for type in user.result_types)
    return not aliases and Effect.WRITE not in user.all_effects()


@patterns.add
def buffer_before_cast(op: ToBuffer, rewriter: Rewriter) -> Replacement:
    """to_buffer(tensor.cast(%t)) -> memref.cast(to_buffer(%t))"""
    source, result = producer(op.source, tensor.Cast).source, op.result.type
    if not isinstance(source.type, TensorType):
        raise Decline("the source of the cast is unranked")
    assert isinstance(result, AnyMemRefType)
    layout = result.layout if isinstance(result, MemRefType) else None
    type = MemRefType(source.type.shape, result.element, layout, result.memory_space)
    buffer = ToBuffer.build(source=source, read_only=op.read_only, result=type)
    return cast_to(rewriter, rewriter.emit(buffer), result)


@patterns.add
def convert_buffer(op: ToBuffer, rewriter: Rewriter) -> Replacement:
    """to_buffer(to_tensor(%m)) -> cast(%m), or a copy where the new layout might not hold"""
    source, type = producer(op.source, ToTensor).source, op.result.type
    if not isinstance(type, MemRefType):
        raise Decline("the buffers are unranked")
    if memref.Cast.can_convert(source.type, type) and layout_implies(source.type, type):
        return cast_to(rewriter, source, type)
    layout = find_layout(type)
    if type.layout and (not layout or DYNAMIC in (layout.offset, *layout.strides)):
        raise Decline("a buffer of this layout cannot be allocated from its sizes alone")
    sizes = dynamic_sizes(sizes_of(rewriter, source))
    copy = rewriter.emit(memref.Alloc.build(dynamic_sizes=sizes, result=type))
    rewriter.insert(memref.Copy.build(source=source, target=copy))
    return copy

"""Reading and writing the elements of buffers."""

from pyopt.conversions.llvm.descriptors import Descriptor
from pyopt.conversions.llvm.elementwise import require_computable
from pyopt.conversions.llvm.lowering import Lowering
from pyopt.dialects import llvm, memref
from pyopt.dialects.memref.layout import layout_of
from pyopt.ir import DYNAMIC, Block, Operation, Type, Value
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.interfaces import Edge
from pyopt.ir.types import FloatType, IntegerType, MemRefType, element_type, i1, i64
from pyopt.rewrite import Decline, PatternSet

patterns = PatternSet()

_IN_BOUNDS = ("inbounds", "nuw")
_UPDATES = {
    "assign": "xchg", "addf": "fadd", "addi": "add", "andi": "_and", "ori": "_or", "xori": "_xor",
    "maximumf": "fmaximum", "maxnumf": "fmax", "maxs": "max", "maxu": "umax",
    "minimumf": "fminimum", "minnumf": "fmin", "mins": "min", "minu": "umin",
}  # fmt: skip


@patterns.add
def lower_load(op: memref.Load, b: Lowering) -> Value:
    """`memref.load` -> `llvm.getelementptr` and `llvm.load`"""
    address = Descriptor.of(b, op.memref).address(b.values(op.indices), _IN_BOUNDS)
    type = b.type(op.result.type)
    return b.load(address, type, alignment=op.alignment, is_nontemporal=op.nontemporal)


@patterns.add
def lower_store(op: memref.Store, b: Lowering) -> None:
    """`memref.store` -> `llvm.getelementptr` and `llvm.store`"""
    value, *_ = b.values(op.operands)
    address = Descriptor.of(b, op.memref).address(b.values(op.indices), _IN_BOUNDS)
    b.store(value, address, alignment=op.alignment, is_nontemporal=op.nontemporal)
    b.erase(op)


@patterns.add
def lower_prefetch(op: memref.Prefetch, b: Lowering) -> Operation:
    """`memref.prefetch` -> `llvm.intr.prefetch`"""
    address = Descriptor.of(b, op.memref).address(b.values(op.indices))
    return llvm.Prefetch.build(
        address=address, rw=int(op.is_write), hint=op.locality, cache=int(op.is_data_cache)
    )


@patterns.add
def lower_atomic_update(op: memref.AtomicRMW, b: Lowering) -> Value:
    """`memref.atomic_rmw addf` -> `llvm.atomicrmw fadd`"""
    if op.kind not in _UPDATES:
        raise Decline(f"LLVM has no atomic {op.kind}")
    if op.kind != "assign":
        require_computable(op)
    value, *_ = b.values(op.operands)
    address = Descriptor.of(b, op.memref).address(b.values(op.indices))
    update = _UPDATES[op.kind]
    return b.op(llvm.AtomicRMW, address, value, to=value.type, update=update, ordering="acq_rel")


@patterns.add
def lower_atomic_region(op: memref.GenericAtomicRMW, b: Lowering) -> Value:
    """`memref.generic_atomic_rmw` -> a loop that runs the body until `llvm.cmpxchg` succeeds"""
    b.require_room_for_blocks(op)
    block, body, type = op.block, op.region.entry, b.type(op.result.type)
    assert block
    address = Descriptor.of(b, op.memref).address(b.values(op.indices))
    first = b.load(address, type)
    rest = b.split_after(op, [loop := Block([type], op.location)])
    b.at_end(block).insert(llvm.Branch.create(Edge(loop, [first])))

    b, [old] = b.at_end(loop), loop.arguments
    [yielded] = b.clone_body(body, [b.cast(old, op.result.type)])
    new = b.value(yielded)
    # `cmpxchg` takes no floats.
    bits = IntegerType(type.width) if isinstance(type, FloatType) else type
    pair = b.op(
        llvm.CmpXchg, address, _bitcast(b, old, bits), _bitcast(b, new, bits),
        to=llvm.StructType((bits, i1)), success_ordering="acq_rel", failure_ordering="monotonic",
    )  # fmt: skip
    found = _bitcast(b, b.member(pair, 0), type)
    b.insert(llvm.CondBranch.create(b.member(pair, 1), Edge(rest), Edge(loop, [found])))
    return found


def _bitcast(b: Lowering, value: Value, type: Type) -> Value:
    return value if value.type is type else b.op(llvm.Bitcast, value, to=type)


@patterns.add
def lower_copy(op: memref.Copy, b: Lowering) -> Operation:
    """`memref.copy` -> `llvm.intr.memcpy`, or the runtime's `memrefCopy` where there are gaps"""
    source, target = b.values(op.operands)
    element = b.type(element_type(op.source.type))
    if all(map(_is_contiguous, op.operand_types)):
        return _copy_bytes(b, Descriptor.of(b, op.source), Descriptor.of(b, op.target), element)
    stack = b.op(llvm.StackSave, to=llvm.ptr)
    unranked = [_unranked(b, source, op.source.type), _unranked(b, target, op.target.type)]
    one = b.index(1)
    addresses = [b.spill(each, one) for each in unranked]
    b.call("memrefCopy", [b.size_of(element), *addresses])
    return llvm.StackRestore([stack])


def _is_contiguous(type: Type) -> bool:
    if not isinstance(type, MemRefType):
        return False
    if type.has_identity_layout:
        return True
    expected = 1
    for size, stride in zip(reversed(type.shape), reversed(layout_of(type).strides), strict=True):
        if size in (0, DYNAMIC) or (stride != expected and size != 1):
            return False
        expected = expected * size if stride == expected else 0  # after a gap, only sizes of 1
    return True


def _copy_bytes(b: Lowering, source: Descriptor, target: Descriptor, element: Type) -> Operation:
    count = b.index(1)
    for dim in range(source.type.rank):
        count = b.op(llvm.Mul, count, source.size(dim))
    length = b.op(llvm.Mul, count, b.size_of(element))
    start, copy = (b.gep(each.aligned(), element, each.offset()) for each in (source, target))
    return b.copy_bytes(copy, start, length)


def _unranked(b: Lowering, descriptor: Value, type: Type) -> Value:
    if not isinstance(type, MemRefType):
        return descriptor
    members = [b.literal(IntegerAttr(type.rank, i64), b.types.index), b.spill(descriptor)]
    return b.struct(llvm.StructType((b.types.index, llvm.ptr)), members)

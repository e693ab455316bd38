"""The memref ops that cannot go to the llvm dialect as they are."""

from pyopt.conversions.expansions.allocations import expand_strided_allocation
from pyopt.dialects import arith, llvm, memref
from pyopt.ir import Block, Operation, Region, Value
from pyopt.rewrite import NoMatch, PatternSet, Rewriter

patterns = PatternSet(expand_strided_allocation)


@patterns.add
def inline_stack_scope(op: memref.AllocaScope, b: Rewriter) -> list[Value]:
    """`memref.alloca_scope {...}` -> its ops, between `stacksave` and `stackrestore`"""
    stack = b.emit(llvm.StackSave.build(result=llvm.ptr))
    results = b.inline_body(op.region.entry)
    b.insert(llvm.StackRestore([stack]))
    return results


@patterns.add
def expand_atomic_product(op: memref.AtomicRMW, b: Rewriter) -> Operation:
    """`memref.atomic_rmw mulf` -> `memref.generic_atomic_rmw` around an `arith.mulf`"""
    if op.kind not in ("mulf", "muli"):
        raise NoMatch("LLVM has an instruction for that")
    body = Block(op.result_types, op.location)
    kind, inside = arith.MulF if op.kind == "mulf" else arith.MulI, b.at_end(body)
    inside.insert(memref.AtomicYield([inside.emit(kind.create(body.arguments[0], op.value))]))
    return memref.GenericAtomicRMW(op.operands[1:], op.result_types, regions=[Region(body)])

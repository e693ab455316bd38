"""What a body of llvm ops needs in order to run inside its caller."""

from pyopt.dialects.llvm import Alloca, Branch, Func, Return
from pyopt.ir import Block, Operation
from pyopt.ir.interfaces import CallLike, Edge, LoopLike
from pyopt.ir.interfaces.calls import adapt_inlined_op, return_as_branch, why_not_inlinable

_OWN_FRAME = {"optimize_none", "passthrough", "personality"}
_COPIED = {"llvm.byval", "llvm.inalloca", "llvm.preallocated"}


@why_not_inlinable
def needs_own_frame(function: Func, call: CallLike) -> str:
    if function.function_type.is_variadic:
        return "it is variadic"
    if names := _OWN_FRAME & function.properties.keys():
        return f"it is marked {min(names)}"
    for each in function.arg_attrs or ():
        if names := _COPIED & each.entries.keys():
            return f"a parameter is marked {min(names)}"
    return ""


@why_not_inlinable
def grows_the_stack(alloca: Alloca, call: CallLike) -> str:
    function = alloca.parent
    is_fixed = isinstance(function, Func) and alloca.block is function.body
    if is_fixed and alloca.count.constant is not None:
        return ""
    return "its memory would not be freed until the caller returns"


@adapt_inlined_op
def allocate_once(alloca: Alloca) -> None:
    """In a loop of the caller, it would take more of the stack at each turn."""
    outer: Operation = alloca
    while (scope := outer.parent) and not _needs_own_allocas(scope):
        outer = scope
    assert outer.block and outer.block.region and alloca.count.owner
    entry = outer.block.region.entry
    count = alloca.count.owner.clone()
    alloca.set_operand(0, count.result)
    alloca.detach()
    for op in (alloca, count):
        entry.insert(op, entry.first)


def _needs_own_allocas(op: Operation) -> bool:
    is_sequential_loop = isinstance(op, LoopLike) and not op.is_parallel
    return op.is_isolated or (op.is_allocation_scope and not is_sequential_loop)


@return_as_branch
def branch_back(end: Return, rest: Block) -> Operation:
    return Branch.create(Edge(rest, end.operands))

"""Gives back the stack that an iteration takes, which a loop of branches does not do by itself."""

from collections.abc import Iterator

from pyopt.analysis.aliases import AliasAnalysis
from pyopt.analysis.graphs import reachable
from pyopt.analysis.stack import StackPlaces
from pyopt.dialects import llvm, memref, scf
from pyopt.ir import Block, Operation, Value
from pyopt.ir.interfaces import CallLike
from pyopt.ir.types import UnrankedMemRefType
from pyopt.rewrite import Builder


def release_stack_in_loops(root: Operation) -> None:
    """`for { A }` -> `for { stacksave; A; stackrestore }`, if A takes stack that only it uses"""
    stack, aliases = StackPlaces(), AliasAnalysis()
    takers = [op for op in root.walk() if _takes_stack(op) and stack.outside_loops(op) is not op]
    outlived = {
        block for op in takers for block in _blocks_around(op) if _outlives(op, block, aliases)
    }
    scopes = (next((b for b in _blocks_around(op) if b not in outlived), None) for op in takers)
    for block in dict.fromkeys(scopes):
        if block and stack.outside_loops(end := block.terminator) is not end:
            saved = Builder.at(end).at_start(block).emit(llvm.StackSave.build(result=llvm.ptr))
            Builder.at(end).insert(llvm.StackRestore([saved]))


def _takes_stack(op: Operation) -> bool:
    """An unranked memref points to a descriptor there, and a size is picked from a copy there."""
    if isinstance(op, memref.Dim):
        return op.index.constant is None
    if isinstance(op, memref.Alloca | llvm.Alloca):
        return True
    return not op.regions and any(map(_is_unranked, op.results))


def _is_unranked(value: Value) -> bool:
    return isinstance(value.type, UnrankedMemRefType)


def _blocks_around(op: Operation) -> Iterator[Block]:
    """Within its function, and less those that may hold no effects."""
    while op.block and (parent := op.parent):
        if not isinstance(parent, memref.GenericAtomicRMW | scf.Reduce):
            yield op.block
        if parent.is_isolated:
            return
        op = parent


def _outlives(op: Operation, block: Block, aliases: AliasAnalysis) -> bool:
    """Whether what the op puts on the stack may be needed after the block."""
    if isinstance(op, llvm.Alloca):
        return True  # nothing follows a pointer
    is_buffer = isinstance(op, memref.Alloca)

    def holders(values: list[Value]) -> list[Value]:
        return values if is_buffer else [*filter(_is_unranked, values)]

    is_scope = block.parent and block.parent.is_allocation_scope and not block.successors
    for value in reachable(holders([*op.results]), lambda each: holders(aliases.targets(each))):
        for user in value.users:
            if user is block.terminator or not block.ancestor_of(user):
                return True
            is_lent = isinstance(user, CallLike) and (is_scope or not is_buffer)
            if not is_lent and aliases.captures(user, value):
                return True
    return False

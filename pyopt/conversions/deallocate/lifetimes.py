"""Frees what can safely be freed, in programs that may manage some of their buffers by hand.

Most buffers never leave their block, and are freed just after their last use. A function with
others needs ownership flags, whose rules it may not follow if it was written by hand.
"""

from collections.abc import Collection, Iterator

from pyopt.analysis.aliases import is_allocation, roots_of
from pyopt.analysis.graphs import reachable
from pyopt.analysis.origins import is_buffer, names_of, view_base
from pyopt.analysis.symbols import Symbols
from pyopt.conversions.deallocate.ledger import buffers_among
from pyopt.conversions.deallocate.ownership import MANUAL
from pyopt.dialects import bufferization, builtin, cf, func, memref
from pyopt.ir import Effect, Operation, Value
from pyopt.ir.dominance import reverse_post_order
from pyopt.ir.interfaces import CallLike, RegionBranch
from pyopt.ir.types import AnyMemRefType
from pyopt.rewrite import Builder


def free_local_buffers(root: Operation) -> list[func.Func]:
    """Gives the functions that it has left untouched, for ownership flags to deal with."""
    program = _Program(root)
    return [function for function in program.functions if not program.free_in(function)]


class _Program:
    def __init__(self, root: Operation) -> None:
        self.symbols = Symbols(root)
        self.functions = [each for each in root.walk(func.Func) if not each.is_declaration]
        self.callers: dict[Operation | None, set[func.Func]] = {}  # that exchange buffers with it
        for function in self.functions:
            for call in function.walk(CallLike):
                if _touches_buffers(call):
                    self.callers.setdefault(self._callee(call), set()).add(function)
        # These may free or keep a buffer that they are given. None stands for an unknown callee.
        self.keepers = self._with_callers([None, *filter(_takes_charge, self.functions)])
        # The caller of one of these does not own the results.
        lenders = [each for each in self.callers if isinstance(each, func.Func) and _lends(each)]
        tangled = filter(_has_tangled_branches, self.functions)
        self.by_hand = self._with_callers([*self.keepers, *lenders, *tangled])

    def _callee(self, call: CallLike) -> Operation | None:
        """A declaration counts too: it is taken to borrow its arguments."""
        return next(self.symbols.used_by(call), None) if call.callee_name else None

    def _with_callers(self, start: Collection[Operation | None]) -> set[Operation | None]:
        return set(reachable(start, lambda callee: self.callers.get(callee, ())))

    def free_in(self, function: func.Func) -> bool:
        """Declines, by giving False, if ownership flags could free more."""
        ends = {buffer: self._last_use(buffer) for buffer in self._owned(function)}
        if function not in self.by_hand:
            returned = [view_base(each) for each in _returned(function)]
            escaping = [buffer for buffer, end in ends.items() if end is None]
            if len(function.region.blocks) > 1 and escaping:
                return False
            if len(returned) != len(escaping) or set(returned) != set(escaping):
                return False
        for buffer, end in ends.items():
            if end:
                Builder.at(end).after(end).insert(memref.Dealloc([buffer]))
        return True

    def _owned(self, function: func.Func) -> Iterator[Value]:
        for op in function.walk():
            if isinstance(op, memref.Alloc | bufferization.Clone) and MANUAL not in op.attributes:
                yield op.result
            elif isinstance(op, CallLike) and self._callee(op) not in self.by_hand:
                yield from buffers_among(op.results)

    def _last_use(self, buffer: Value) -> Operation | None:
        """The op of the buffer's block after which nothing needs it. None if it gets out."""
        last = buffer.owner
        assert last and last.block
        for name in names_of(buffer):
            for user, _ in name.use_set:
                outer = last.block.ancestor_of(user)
                if outer is None or outer.is_terminator or self._may_keep(user):
                    return None
                last = outer if last.is_before(outer) else last
        return last

    def _may_keep(self, op: Operation) -> bool:
        return self._callee(op) in self.keepers if isinstance(op, CallLike) else _is_opaque(op)


def _touches_buffers(op: Operation) -> bool:
    return any(map(is_buffer, op.operands)) or any(map(is_buffer, op.results))


def _takes_charge(function: func.Func) -> bool:
    return any(
        (op.regions or _touches_buffers(op)) and not isinstance(op, CallLike) and _is_opaque(op)
        for op in function.walk()[1:]
    )


def _is_opaque(op: Operation) -> bool:
    """Whether it may free a buffer, or let it out of sight."""
    if isinstance(op, memref.Store):
        return is_buffer(op.value)
    if isinstance(op, memref.Load):
        return is_buffer(op.result)
    if isinstance(op, memref.ExtractAlignedPointerAsIndex | builtin.UnrealizedConversionCast):
        return True
    return not isinstance(op, RegionBranch) and bool(op.own_effects() & Effect.FREE)


def _has_tangled_branches(function: func.Func) -> bool:
    """Ownership flags follow neither loops of branches nor switches."""
    for region in (region for op in function.walk() for region in op.regions if region.blocks[1:]):
        rank = {block: position for position, block in enumerate(reverse_post_order(region))}
        for block, position in rank.items():
            is_loop = any(rank[each] <= position for each in block.successors)
            if is_loop or isinstance(block.terminator, cf.Switch):
                return True
    return False


def _returned(function: func.Func) -> list[Value]:
    ends = (block.terminator for block in function.region.blocks)
    return [each for end in ends if not end.successors for each in buffers_among(end.operands)]


def _lends(function: func.Func) -> bool:
    """Whether a result may be a buffer that is not new, so that a copy of it would not do."""
    if function.is_declaration:
        return any(isinstance(each, AnyMemRefType) for each in function.function_type.results)
    roots = [root for buffer in _returned(function) for root in roots_of(buffer)]
    are_new = all(is_allocation(root) or root.defined_by(CallLike) for root in roots)
    return not are_new or len(set(roots)) < len(roots)

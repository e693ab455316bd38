"""Frees buffers as their function's plan says, with reference counts where only a run can tell.

A *holder* is a value that may be a counted buffer, and is no mere view. With it travels a small
buffer on the heap, its *counter*: how many live holders share the memory, and whether that is ours
to free. Counters stay in their function. A caller compares addresses to learn what it got back.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from pyopt.analysis.effects import is_buffer
from pyopt.analysis.graphs import reachable
from pyopt.conversions.deallocate.builders import (
    address_of,
    append_operands,
    append_results,
    base_of,
    clone_unless,
)
from pyopt.conversions.deallocate.planning import Plan, plan_functions
from pyopt.conversions.deallocate.summaries import NEW, UNKNOWN
from pyopt.dialects import arith, bufferization, cf, memref
from pyopt.dialects.memref.layout import find_layout
from pyopt.dialects.scf.builders import if_else, if_then
from pyopt.ir import Block, Operation, Type, Value
from pyopt.ir.interfaces import BranchLike, CallLike, Edge, RegionBranch
from pyopt.ir.types import MemRefType, index
from pyopt.ir.values import Use
from pyopt.rewrite import Builder

_COUNTER = MemRefType((2,), index)
_REFERENCES, _IS_OURS = 0, 1  # the places in a counter


def free_buffers(root: Operation) -> None:
    for plan in plan_functions(root):
        _Function(plan).run()


class _Function:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        holders = [each for each in reachable(plan.counted, plan.targets) if not plan.is_view(each)]
        self.views = {each: list(reachable([each], self._views_of)) for each in holders}
        self.holder_of = {view: each for each in holders for view in self.views[each]}
        # Stand-ins, since a loop needs a counter before the op that makes it has been written.
        self.counters = {each: Value(_COUNTER) for each in holders}
        self.dying: dict[Use, list[Value]] = defaultdict(list)  # by terminator and successor
        # Callers outside the module free whatever they get.
        returns = () if plan.is_called else plan.function.return_ops()
        self.must_be_new = {
            each: plan.roots(each) if NEW in plan.origins(each) else None
            for end in returns
            for each in end.operands
            if is_buffer(each) and _can_clone(each.type) and UNKNOWN not in plan.origins(each)
        }

    def run(self) -> None:
        ends = [(holder, op) for holder in self.counters for op in self._last_uses(holder)]
        for buffer, last in self.plan.last_uses.items():
            Builder.at(last).after(last).insert(memref.Dealloc([buffer]))
        for holder, op in ends:
            builder = Builder.at(self.plan.function)
            place = builder.after(op) if isinstance(op, Operation) else builder.at_start(op)
            _release(place, self.counters[holder], holder)
        for end in self.plan.function.return_ops():
            self._return(end)
        if not self.counters:
            return
        for op in self.plan.ops:
            self._count_at(op)
        for (op, _), holders in self.dying.items():
            self._hand_on(Builder.at(op), [], holders)
        self._add_inputs()

    def _views_of(self, buffer: Value) -> Iterable[Value]:
        return filter(self.plan.is_view, self.plan.targets(buffer))

    def _last_uses(self, holder: Value) -> Iterable[Operation | Block]:
        """The ops after which the holder is dead, and the blocks at whose start it is.

        Where it dies on an edge out of a block, that is noted in `dying` instead.
        """
        home = holder.block
        assert home
        last: dict[Block, Operation] = {home: holder.owner} if holder.owner else {}
        for user in (user for view in self.views[holder] for user in view.users):
            while user.block and user.block.region is not home.region and user.parent:
                user = user.parent
            assert user.block
            if last.setdefault(user.block, user).is_before(user):
                last[user.block] = user
        earlier = reachable(last, lambda block: () if block is home else block.predecessors)
        live_in = dict.fromkeys(block for block in earlier if block is not home)
        for block in (home, *live_in):
            end = block.terminator
            if last.get(block) is end or any(each in live_in for each in block.successors):
                for successor, target in enumerate(block.successors or [None]):
                    if target not in live_in:
                        self.dying[end, successor].append(holder)
            else:
                yield last.get(block, block)

    def _count_at(self, op: Operation) -> None:
        """Gives counters to the op's results, and to the values to which it passes control."""
        if isinstance(op, BranchLike):
            op.edges = [
                self._count_on_edge(op, successor, edge) for successor, edge in enumerate(op.edges)
            ]
        elif isinstance(op, RegionBranch):
            for source, flow in {flow.source: flow for flow in op.flows()}.items():
                passed = self._needing_counters(flow.operands, flow.inputs)
                dying = self.dying.pop((source, 0), [])
                append_operands(source, self._hand_on(Builder.at(source), passed, dying))
        else:
            builder = Builder.at(op).after(op)
            for holder in (each for each in op.results if each in self.counters):
                counter = self._make_counter(builder, op, holder)
                self.counters[holder].replace_uses_with(counter)
                self.counters[holder] = counter

    def _add_inputs(self) -> None:
        """The block arguments and results that take the counters which are handed on."""
        for op in self.plan.ops:
            for block in (block for region in op.regions for block in region.blocks):
                for argument in [each for each in block.arguments if each in self.counters]:
                    self.counters[argument].replace_uses_with(block.add_argument(_COUNTER))
            holders = [each for each in op.results if each in self.counters]
            if holders and isinstance(op, RegionBranch):
                added = append_results(op, [_COUNTER] * len(holders))
                for holder, counter in zip(holders, added, strict=True):
                    self.counters[holder].replace_uses_with(counter)

    def _needing_counters(self, operands: Sequence[Value], inputs: Sequence[Value]) -> list[Value]:
        pairs = zip(operands, inputs, strict=True)
        return [operand for operand, input in pairs if input in self.counters]

    def _count_on_edge(self, op: BranchLike, successor: int, edge: Edge) -> Edge:
        """What must happen on just one way out of a block gets a block of its own."""
        target, operands = edge
        passed, builder = self._needing_counters(operands, target.arguments), Builder.at(op)
        if not (dying := self.dying.pop((op, successor), [])) and not passed:
            return edge
        if len(op.successors) == 1:
            return Edge(target, [*operands, *self._hand_on(builder, passed, dying)])
        assert target.region
        builder = builder.at_end(between := target.region.append(Block()))
        counters = self._hand_on(builder, passed, dying)
        builder.insert(cf.Branch.create(Edge(target, [*operands, *counters])))
        return Edge(between)

    def _hand_on(self, builder: Builder, passed: list[Value], dying: list[Value]) -> list[Value]:
        """A counter for each buffer passed. A holder that dies here gives up its own reference."""
        left, counters = {each: self.counters[each] for each in dying}, []
        for buffer in passed:
            inherited = left.pop(self.holder_of.get(buffer, buffer), None)
            counters.append(inherited or self._share(builder, buffer))
        for holder, counter in left.items():
            _release(builder, counter, holder)
        return counters

    def _share(self, builder: Builder, buffer: Value) -> Value:
        """The counter for one more holder. A parallel region only borrows from outside."""
        holder, block = self.holder_of.get(buffer), builder.block
        while holder and holder.block and block and block.region is not holder.block.region:
            block = block.parent.block if isinstance(block.parent, RegionBranch) else None
        if not (holder and block):
            return _new_counter(builder, is_ours=False)
        _add_references(builder, self.counters[holder], 1)
        return self.counters[holder]

    def _make_counter(self, builder: Builder, op: Operation, holder: Value) -> Value:
        if isinstance(op, arith.Select):
            return if_else(
                builder,
                op.condition,
                [_COUNTER],
                lambda then: [self._share(then, op.true_value)],
                lambda otherwise: [self._share(otherwise, op.false_value)],
            )[0]
        counter = _new_counter(builder, is_ours=holder in self.plan.counted)
        if not isinstance(op, CallLike):
            return counter
        origins = sorted(self.plan.call_origins(holder))
        symbols = (
            memref.GetGlobal.build(symbol=it.symbol, result=it.type) for it in origins if it.type
        )
        for other in (*self.plan.sources(holder), *map(builder.emit, symbols)):
            counter = self._share_if_same(builder, holder, counter, other)
        return counter

    def _share_if_same(
        self, builder: Builder, holder: Value, counter: Value, other: Value
    ) -> Value:
        """The holder gives up its counter for the other buffer's, if they have one address."""

        def share(then: Builder) -> list[Value]:
            _release(then, counter, None)
            return [self._share(then, other)]

        addresses = address_of(builder, holder), address_of(builder, other)
        is_same = builder.emit(arith.CmpI.create("eq", *addresses))
        return if_else(builder, is_same, [_COUNTER], share, lambda _: [counter])[0]

    def _return(self, end: Operation) -> None:
        builder, results, seen = Builder.at(end), list(end.operands), set()
        counted = [each for each in results if each in self.holder_of]
        counters = iter(self._hand_on(builder, counted, self.dying.pop((end, 0), [])))
        for position, buffer in enumerate(results):
            if buffer in self.holder_of and buffer in self.must_be_new:
                results[position] = _take_or_clone(builder, next(counters), buffer)
            elif buffer in self.holder_of:
                _release(builder, next(counters), None)
            elif buffer in self.must_be_new:
                if (roots := self.must_be_new[buffer]) is None or roots in seen:
                    results[position] = builder.emit(bufferization.Clone.create(buffer))
                seen.add(roots)
        end.set_operands(results)


def _can_clone(type: Type) -> bool:
    return not isinstance(type, MemRefType) or find_layout(type) is not None


def _new_counter(builder: Builder, *, is_ours: bool) -> Value:
    counter = builder.emit(memref.Alloc.build(result=_COUNTER))
    for place, value in (_REFERENCES, 1), (_IS_OURS, int(is_ours)):
        builder.insert(
            memref.Store.create(builder.constant(value), counter, [builder.constant(place)])
        )
    return counter


def _add_references(builder: Builder, counter: Value, change: int) -> None:
    place = [builder.constant(_REFERENCES)]
    old = builder.emit(memref.Load.create(counter, place))
    new = builder.emit(arith.AddI.create(old, builder.constant(change)))
    builder.insert(memref.Store.create(new, counter, place))


def _holds(builder: Builder, counter: Value, place: int, expected: int) -> Value:
    value = builder.emit(memref.Load.create(counter, [builder.constant(place)]))
    return builder.emit(arith.CmpI.create("eq", value, builder.constant(expected)))


def _release(builder: Builder, counter: Value, buffer: Value | None) -> None:
    """The last holder frees the counter, and the buffer too unless that goes to the caller."""
    _add_references(builder, counter, -1)
    last = if_then(builder, _holds(builder, counter, _REFERENCES, 0))
    if buffer:
        ours = if_then(last, _holds(last, counter, _IS_OURS, 1))
        ours.insert(memref.Dealloc([base_of(ours, buffer)]))
    last.insert(memref.Dealloc([counter]))


def _take_or_clone(builder: Builder, counter: Value, buffer: Value) -> Value:
    """The buffer if it is ours and has no other holder, and else a clone."""
    is_alone, is_ours = (_holds(builder, counter, place, 1) for place in (_REFERENCES, _IS_OURS))
    can_take = builder.emit(arith.AndI.create(is_alone, is_ours))
    result = clone_unless(builder, can_take, buffer)
    _release(builder, counter, None)
    return result

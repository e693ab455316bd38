"""Sends an `i1` along with each buffer that crosses between blocks: whether it is to be freed.

A block owns what it allocates and what it is handed with `true`, and frees that as it ends unless
it hands it on. A function never owns its parameters, and its caller always owns its results.
"""

from collections.abc import Sequence

from pyopt.analysis.effects import is_allocation, is_buffer
from pyopt.analysis.symbols import Symbols
from pyopt.conversions.deallocate.builders import (
    append_operands,
    append_results,
    boolean,
    buffers_among,
)
from pyopt.conversions.deallocate.ledger import Ledger
from pyopt.conversions.deallocate.liveness import blocks_in_order, live_buffers
from pyopt.dialects import arith, bufferization, cf, func, memref, vector
from pyopt.ir import Block, Effect, Operation, Region, Value
from pyopt.ir.attributes import DictionaryAttr
from pyopt.ir.interfaces import BranchLike, CallLike, Edge, LoopLike, RegionBranch
from pyopt.ir.types import AnyMemRefType, FunctionType, i1
from pyopt.rewrite import Builder

MANUAL = "bufferization.manual_deallocation"


def insert_deallocations(root: Operation, *, is_dynamic: bool = False) -> None:
    """If `is_dynamic`, a private function returns an `i1` for each buffer, instead of a clone."""
    functions = [op for op in root.walk(func.Func) if not op.is_declaration]
    private = (op for op in functions if op.sym_visibility == "private")
    dynamic = set(private if is_dynamic else ())
    symbols = Symbols(root)
    for function in functions:
        _Function(function, dynamic, symbols).run()


class _Function:
    def __init__(self, function: func.Func, dynamic: set[func.Func], symbols: Symbols) -> None:
        self.function = function
        self.dynamic = dynamic
        self.symbols = symbols
        self.live: dict[Block, list[Value]] = {}
        self.ledgers: dict[Block | None, Ledger] = {}

    def run(self) -> None:
        for op in self.function.walk()[1:]:
            _check(op)
            if self._gives_ownerships(op) and (buffers := buffers_among(op.results)):
                append_results(op, [i1] * len(buffers))
        self.live = live_buffers(self.function)
        self._visit(self.function.region)
        if self.function in self.dynamic:
            type = self.function.function_type
            added = (i1,) * sum(isinstance(each, AnyMemRefType) for each in type.results)
            self.function.function_type = FunctionType(type.inputs, type.results + added)
            if self.function.res_attrs:
                blank = [DictionaryAttr(())] * len(added)
                self.function.res_attrs = [*self.function.res_attrs, *blank]

    def _gives_ownerships(self, op: Operation) -> bool:
        is_dynamic_call = isinstance(op, CallLike) and self.symbols.callee(op) in self.dynamic
        return is_dynamic_call or isinstance(op, RegionBranch)

    def _visit(self, region: Region) -> None:
        for block in blocks_in_order(region):
            ops = list(block)
            for op in ops:
                if not isinstance(op, vector.Mask):  # its region has no room for more ops
                    for inner in op.regions:
                        self._visit(inner)
            if len(ops) == 1 and ops[0].regions and not ops[0].is_terminator:
                continue  # nor has that of a wrapper, such as `omp.wsloop`
            self.ledgers[block] = ledger = self._enter(block)
            for op in ops:
                if isinstance(op, BranchLike):
                    self._branch(op, ledger)
                elif op.is_terminator:
                    self._leave(op, ledger)
                else:
                    self._account(op, ledger)

    def _enter(self, block: Block) -> Ledger:
        assert block.region
        assert block.parent
        ledger, builder = Ledger(), Builder(block, block.first, block.parent.location)
        for buffer in self.live[block]:
            if buffer.block and buffer.block.region is block.region:
                ledger.hold(buffer, self._ownership(buffer) or boolean(builder, False))
            else:
                ledger.owns[buffer] = boolean(builder, False)
        has_flags = block is not block.region.entry or isinstance(block.parent, RegionBranch)
        for buffer in buffers_among(block.arguments):
            owned = (
                block.add_argument(i1, buffer.location) if has_flags else boolean(builder, False)
            )
            ledger.hold(buffer, owned)
        return ledger

    def _ownership(self, buffer: Value) -> Value | None:
        """As the block that defines the buffer has it."""
        return self.ledgers[buffer.block].owns.get(buffer) if buffer.block in self.ledgers else None

    def _account(self, op: Operation, ledger: Ledger) -> None:
        """Enter the op's results in the ledger."""
        assert op.block
        here, results = Builder.at(op), buffers_among(op.results)
        first = here.at_start(op.block)
        if MANUAL in op.attributes:
            _assert_frees_nothing_owned(op, ledger)
        if isinstance(op, RegionBranch | LoopLike):
            append_operands(op, [boolean(first, False)] * len(buffers_among(op.operands)))
        if self._gives_ownerships(op):
            ownerships: Sequence[Value] = op.results[len(op.results) - len(results) :]
        elif isinstance(op, CallLike):
            ownerships = [boolean(here, True)] * len(results)
        else:
            for buffer in results:
                self._account_for_result(buffer, op, ledger)
            return
        for buffer, owned in zip(results, ownerships, strict=True):
            ledger.hold(buffer, owned)

    def _account_for_result(self, buffer: Value, op: Operation, ledger: Ledger) -> None:
        assert op.block
        here, first = Builder.at(op), Builder.at(op).at_start(op.block)
        if is_allocation(buffer) and (isinstance(op, memref.Alloca) or MANUAL in op.attributes):
            ledger.owns[buffer] = boolean(first, False)
        elif is_allocation(buffer):
            ledger.hold(buffer, boolean(first, True))
        elif any(each.block in self.ledgers for each in buffers_among(op.operands)):
            ledger.derive(buffer, [ledger.owns.get(each) for each in buffers_among(op.operands)])
        else:
            ledger.owns[buffer] = boolean(here, False)

    def _leave(self, op: Operation, ledger: Ledger) -> None:
        """A terminator that leaves its region."""
        builder = Builder.at(op)
        has_flags = op.parent in self.dynamic or isinstance(op.parent, RegionBranch)
        if op.parent is self.function and not has_flags:
            op.set_operands(
                [ledger.surely_owned(builder, v) if is_buffer(v) else v for v in op.operands]
            )
        duties, passed = ledger.duties(builder), buffers_among(op.operands)
        if duties or passed:
            owned = builder.insert(bufferization.Dealloc.create(duties, passed)).owned
            append_operands(op, owned if has_flags else ())

    def _branch(self, op: BranchLike, ledger: Ledger) -> None:
        """What is freed depends on the edge, so each has its own `dealloc`."""
        builder = Builder.at(op)
        duties, edges = ledger.duties(builder), []
        outcomes: list[dict[Value, Value]] = []
        for is_second, (target, operands) in enumerate(op.edges):
            taken = [(base, _if_taken(builder, op, is_second, owned)) for base, owned in duties]
            passed = buffers_among(operands)
            dealloc = bufferization.Dealloc.create(taken, [*passed, *self.live[target]])
            outcomes.append(dict(zip(dealloc.retained, builder.insert(dealloc).owned, strict=True)))
            edges.append(Edge(target, [*operands, *dealloc.owned[: len(passed)]]))
        op.edges = edges
        for outcome in outcomes:
            ledger.owns.update(outcome)
        for buffer in outcomes[0] if len(outcomes) == 2 else ():
            if buffer in outcomes[1]:
                either = arith.Select.create(op.operands[0], *(each[buffer] for each in outcomes))
                ledger.owns[buffer] = builder.emit(either)


def _assert_frees_nothing_owned(op: Operation, ledger: Ledger) -> None:
    builder = Builder.at(op)
    for effect, buffer in op.accesses():
        if effect & Effect.FREE and buffer and (owned := ledger.owns.get(buffer)):
            is_free = builder.emit(arith.XOrI.create(owned, boolean(builder, True)))
            message = "expected that the block does not have ownership"
            builder.insert(cf.Assert.build(condition=is_free, message=message))


def _if_taken(builder: Builder, op: BranchLike, is_second: int, owned: Value) -> Value:
    if not isinstance(op, cf.CondBranch):
        return owned
    taken = op.condition
    if is_second:
        taken = builder.emit(arith.XOrI.create(boolean(builder, True), taken))
    return builder.emit(arith.AndI.create(owned, taken))


def _check(op: Operation) -> None:
    """Raises at an op that might keep or free a buffer without the blocks knowing."""
    uses_buffers = any(map(is_buffer, (*op.operands, *op.results)))
    if isinstance(op, bufferization.Dealloc):
        fault = "No deallocation operations must be present when running this pass!"
    elif op.successors and not isinstance(op, cf.Branch | cf.CondBranch):
        fault = "Terminators with more than one successor are not supported!"
    elif isinstance(op, CallLike | RegionBranch) or not (uses_buffers or op.regions):
        return
    elif op.own_effects() is Effect.UNKNOWN:
        fault = "ops with unknown memory side effects are not supported"
    elif op.own_effects() & Effect.FREE and MANUAL not in op.attributes:
        fault = "memory free side-effect on MemRef value not supported!"
    elif op.regions and buffers_among(op.results):
        fault = "an op that has regions and gives buffers must say how they flow, as a RegionBranch"
    else:
        return
    raise op.error(fault, named=False)

"""Replaces the omp ops in a module of the llvm dialect by calls of libgomp's entries."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import count
from operator import mul

from pyopt.conversions.llvm.instructions import LLVMScalar
from pyopt.conversions.llvm.lowering import Lowering
from pyopt.conversions.llvm.type_converter import LLVMTypes
from pyopt.dialects import llvm, omp
from pyopt.ir import Block, Operation, Region, Type, Value
from pyopt.ir.interfaces import Edge
from pyopt.ir.types import i1, i32, i64
from pyopt.ir.values import constant_int
from pyopt.rewrite import PatternSet, convert
from pyopt.rewrite.folding import fold_fully

patterns = PatternSet()

_GUIDED = "nonmonotonic_guided"


def call_runtime(module: Operation) -> None:
    """An outer region goes first, so that what is inside it finds itself in the new function."""
    convert(module, patterns, LLVMTypes(), converter=Lowering)
    for declaration in module.walk(omp.DeclareReduction):
        declaration.erase()


@patterns.add
def outline_parallel(op: omp.Parallel, b: Lowering) -> None:
    """`omp.parallel {A}` -> `call @GOMP_parallel(@f, %captured, ...)`, where `@f` does A"""
    caller, body = _function_of(op), op.region.entry
    size = b.resize(op.num_threads, i32) if op.num_threads else b.number(0, i32)
    if op.condition:
        size = b.select(op.condition, size, b.number(1, i32))
    op.set_operands(())
    _unpack_descriptors(op, b)
    for loop in op.walk(omp.WsLoop):
        for total in loop.reduction_vars:
            _allocate_once(b, caller, total)
    constants = [each for each in op.values_from_above() if _is_constant(each)]
    captured = [each for each in op.values_from_above() if not _is_constant(each)]
    layout = llvm.StructType(tuple(each.type for each in captured))
    record, given = _stack_slot(b, caller, layout), body.add_argument(llvm.ptr)

    inside, copies = b.at_start(body), dict[Value, Value]()
    for position, value in enumerate(captured):
        b.store(value, b.gep(record, layout, 0, position))
        copies[value] = inside.load(inside.gep(given, layout, 0, position), value.type)
    for constant in filter(None, (each.owner for each in constants)):
        inside.clone(constant, copies)
    for inner in op.walk():
        if not copies.keys().isdisjoint(inner.operands):
            inner.set_operands([copies.get(each, each) for each in inner.operands])
    for end in (block.terminator for block in op.region.blocks):
        if isinstance(end, omp.Terminator):
            if isinstance(end.previous, omp.WsLoop):
                end.previous.nowait = True  # the team is about to be joined anyway
            b.replace(end, llvm.Return())

    names = (f"{caller.sym_name}.parallel{number}" for number in count())
    name = next(name for name in names if b.claim_symbol(b.module, name))
    type, region = llvm.FunctionType(llvm.void, (llvm.ptr,)), op.region.take_blocks()
    b.before(caller).insert(
        llvm.Func.build(sym_name=name, function_type=type, linkage="internal", region=region)
    )
    function = b.op(llvm.AddressOf, to=llvm.ptr, symbol=name)
    b.call("GOMP_parallel", [function, record, size, b.number(0, i32)])
    b.erase(op)


@patterns.add
def share_loop(op: omp.WsLoop, b: Lowering) -> None:
    """`omp.wsloop { omp.loop_nest {A} }` -> `while (the runtime has a chunk) for (%i in it) A`

    The iterations are numbered through all the loops that are collapsed.
    """
    caller, nest = _function_of(op), op.nest
    if not nest or nest.tile_sizes:
        raise op.error("cannot be translated: it holds more than a plain 'omp.loop_nest'")
    reductions = [_reduction(b, name) for name in op.reduction_syms or ()]
    parts = [_stack_slot(b, caller, each.type) for each in reductions]
    for reduction, total, part in zip(reductions, op.reduction_vars, parts, strict=True):
        b.store(_evaluate(b, reduction.init, [b.load(total, reduction.type)]), part)
    for argument, part in zip(op.region.entry.arguments, parts, strict=True):
        b.replace_uses(argument, part)

    assert op.block
    rest, flow = b.split_after(op, []), b.at_end(op.block)
    _Chunks(flow, nest, caller).run("static" if op.schedule in (None, "static") else _GUIDED)
    if reductions:
        flow.call("GOMP_atomic_start")
        for reduction, total, part in zip(reductions, op.reduction_vars, parts, strict=True):
            terms = [flow.load(each, reduction.type) for each in (total, part)]
            flow.store(_evaluate(flow, reduction.combiner, terms), total)
        flow.call("GOMP_atomic_end")
    flow.call("GOMP_loop_end_nowait" if op.nowait else "GOMP_loop_end")
    flow.insert(llvm.Branch.create(Edge(rest)))
    b.erase(op)


class _Chunks:
    """Writes a thread's loops. `b` moves on from block to block, and ends after them all."""

    def __init__(self, b: Lowering, nest: omp.LoopNest, caller: llvm.Func) -> None:
        self.b, self.nest = b, nest
        self.ranges = [[LLVMScalar(b, each) for each in bounds] for bounds in nest.ranges]
        self.counts = [self._trip_count(*bounds) for bounds in self.ranges]
        self.shared = self.counts[: nest.collapse or 1]
        self.ends = [_stack_slot(b, caller, i64) for _ in range(2)]

    def run(self, schedule: str) -> None:
        def ask(entry: str, *arguments: Value) -> LLVMScalar:
            call = self.b.call(f"GOMP_loop_{schedule}_{entry}", [*arguments, *self.ends], i1)
            return LLVMScalar(self.b, call.result)

        def chunk(_: LLVMScalar) -> LLVMScalar:
            start, stop = (self._number(self.b.load(each, i64)) for each in self.ends)
            if len(self.shared) == 1:
                self._nest([], start, stop)
            else:
                self._loop(start, lambda at: at < stop, lambda at: self._row(at, stop))
            return ask("next")

        zero, one = self.b.number(0, i64), self.b.number(1, i64)
        least_chunk = one if schedule == _GUIDED else zero
        first = ask("start", zero, reduce(mul, self.shared).value, one, least_chunk)
        self._loop(first, lambda has_chunk: has_chunk, chunk)

    def _row(self, at: LLVMScalar, stop: LLVMScalar) -> LLVMScalar:
        """The last shared loop stays a loop, so that only the start of a row needs divisions."""
        rest, digits = at, list[LLVMScalar]()
        for size in reversed(self.shared[1:]):
            digits.insert(0, rest % size)
            rest /= size
        *outer, column = rest, *digits
        length = (stop - at).min(self.shared[-1] - column)
        self._nest(outer, column, column + length)
        return at + length

    def _nest(self, outer: list[LLVMScalar], start: LLVMScalar, stop: LLVMScalar) -> None:
        def iteration(number: LLVMScalar) -> LLVMScalar:
            if len(numbers := [*outer, number]) < len(self.counts):
                self._nest(numbers, number.like(0), self.counts[len(numbers)])
            else:
                self._body(numbers)
            return number + 1

        self._loop(start, lambda number: number < stop, iteration)

    def _body(self, numbers: Sequence[LLVMScalar]) -> None:
        b, after = self.b, Block()
        for number, size in zip(numbers, self.shared, strict=False):
            # LLVM would learn this from a plain loop, but cannot from the ends of a chunk.
            b.insert(llvm.Assume.build(condition=(number < size).value))
        variables = [
            (lower + step * b.resize(number.value, step.type, llvm.ZExt)).value
            for number, (lower, _, step) in zip(numbers, self.ranges, strict=True)
        ]
        blocks = self.nest.region.take_blocks().blocks
        b.insert(llvm.Branch.create(Edge(blocks[0], variables)))
        for block in blocks:
            self._enter(block)
            if isinstance(block.terminator, omp.Yield):
                b.replace(block.terminator, llvm.Branch.create(Edge(after)))
        self._enter(after)

    def _trip_count(self, lower: LLVMScalar, upper: LLVMScalar, step: LLVMScalar) -> LLVMScalar:
        is_down = step < 0
        low, high = is_down.select(upper, lower), is_down.select(lower, upper)
        runs = low <= high if self.nest.is_inclusive else low < high
        span = high - low - int(not self.nest.is_inclusive)
        last = span.unsigned / is_down.select(0 - step, step)
        return runs.select(self._number(self.b.resize(last.value, i64, llvm.ZExt)) + 1, 0).unsigned

    def _number(self, value: Value) -> LLVMScalar:
        return LLVMScalar(self.b, value).unsigned

    def _loop(
        self,
        start: LLVMScalar,
        goes_on: Callable[[LLVMScalar], LLVMScalar],
        step: Callable[[LLVMScalar], LLVMScalar],
    ) -> None:
        """`x = start; while goes_on(x): x = step(x)`"""
        test, body, after = Block([start.type]), Block(), Block()
        self.b.insert(llvm.Branch.create(Edge(test, [start.value])))
        self._enter(test)
        current = self._number(test.arguments[0])
        self.b.insert(llvm.CondBranch.create(goes_on(current).value, Edge(body), Edge(after)))
        self._enter(body)
        self.b.insert(llvm.Branch.create(Edge(test, [step(current).value])))
        self._enter(after)

    def _enter(self, block: Block) -> None:
        assert self.b.block and self.b.block.region
        self.b.block.region.insert_after(self.b.block, [block])
        self.b.block = block


def _function_of(op: omp.Construct) -> llvm.Func:
    if unknown := op.unknown_clauses:
        raise op.error(f"cannot be translated: pyopt does not know the clause of '{unknown[0]}'")
    if not isinstance(op.parent, llvm.Func):
        raise op.error("cannot be translated outside the llvm dialect; run 'pyopt --lower-to-llvm'")
    for type in (type for each in op.walk(omp.LoopNest) for type in each.operand_types):
        if not llvm.is_compatible(type):
            raise op.error(f"cannot be translated with '{type}'; run --convert-openmp-to-llvm")
    return op.parent


def _unpack_descriptors(op: omp.Parallel, b: Lowering) -> None:
    """So that the region captures only the members that it needs, and sees those that are known."""
    for member in op.walk(llvm.ExtractValue):
        if (items := fold_fully(member)) and isinstance(value := items[0], Value):
            b.replace(member, value)


def _is_constant(value: Value) -> bool:
    return isinstance(value.owner, llvm.Constant | llvm.AddressOf | llvm.Zero | llvm.Poison)


def _stack_slot(b: Lowering, function: llvm.Func, type: Type) -> Value:
    """At the function's start, so that a loop around the op does not use up the stack."""
    start = b.at_start(function.body)
    return start.emit(llvm.Alloca.create(type, start.number(1, i64)))


def _allocate_once(b: Lowering, function: llvm.Func, variable: Value) -> None:
    """Moves a reduction's variable to the function's start too, unless its address escapes."""
    alloca = variable.defined_by(llvm.Alloca)
    if not alloca or alloca.parent is not function or constant_int(alloca.count) != 1:
        return
    if all(
        isinstance(user, llvm.Load | omp.WsLoop) or (isinstance(user, llvm.Store) and position == 1)
        for user, position in variable.uses
    ):
        start = b.at_start(function.body)
        alloca.count = start.number(1, i64)
        start.move(alloca)


def _reduction(b: Lowering, name: str) -> omp.DeclareReduction:
    found = b.symbols_in(b.module)[name]
    assert isinstance(found, omp.DeclareReduction)
    regions = found.alloc, found.init, found.combiner, found.cleanup
    if [len(region.blocks) for region in regions] != [0, 1, 1, 0]:
        raise found.error("cannot be translated with 'alloc', 'cleanup' or branches")
    return found


def _evaluate(b: Lowering, region: Region, arguments: Sequence[Value]) -> Value:
    [result] = b.clone_body(region.entry, arguments)
    return result

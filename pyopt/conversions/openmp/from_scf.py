"""Turns the parallel loops of scf into loops that a team of threads shares."""

from collections.abc import Iterator, Sequence
from itertools import count

from pyopt.analysis.aliases import AliasAnalysis
from pyopt.analysis.stack import StackPlaces
from pyopt.conversions.openmp.reductions import declare, recognize
from pyopt.dialects import llvm, memref, omp, scf, shaped
from pyopt.dialects.scalar import Scalar
from pyopt.ir import Block, Operation, Region, Value
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.symbols import nearest_symbol_table, symbols_in
from pyopt.ir.types import IntegerType, MemRefType, i32, i64
from pyopt.rewrite import Decline, Replacement, Rewriter, pattern


class Names(dict[Operation, Iterator[str]]):
    """For each symbol table, the names that are still free for reductions."""

    def __missing__(self, table: Operation) -> Iterator[str]:
        taken = symbols_in(table)
        names = ("__scf_reduction" + (f"_{n - 1}" if n else "") for n in count())
        return self.setdefault(table, (name for name in names if name not in taken))


@pattern
def parallel_to_openmp(
    op: scf.Parallel, rewriter: Rewriter, threads: int, names: Names
) -> Replacement:
    """parallel (%i) {A} -> omp.parallel { omp.wsloop { omp.loop_nest (%i) { alloca_scope {A} } } }

    A reduction goes through a variable on the stack, which starts with its init.
    """
    reduce, table = op.terminator, nearest_symbol_table(op)
    reductions = list(map(recognize, reduce.regions, op.inits))
    assert table
    function = table.regions[0].entry.ancestor_of(op)
    assert function
    symbols = [next(names[table]) for _ in reductions]
    for name, reduction in zip(symbols, reductions, strict=True):
        declare(rewriter.before(function), name, reduction)
    stack = rewriter.before(StackPlaces().outside_loops(op) or op) if op.inits else rewriter
    one, totals = _llvm_constant(stack, 1, i64), []
    for init in op.inits:
        totals.append(stack.emit(llvm.Alloca.create(init.type, one)))
        rewriter.insert(llvm.Store([init, totals[-1]]))

    size = _llvm_constant(rewriter, threads, i32) if threads else None
    scope = memref.AllocaScope(regions=[Region(Block())])
    loop, body = _shared_loop(rewriter, [*op.lower_bounds, *op.upper_bounds, *op.steps], size)
    rewriter.at_start(body).insert(scope)
    inside = rewriter.at_end(scope.region.entry)
    inside.inline(op.body, body.arguments)
    for region, term in zip(reduce.regions, reduce.values, strict=True):
        own = loop.region.entry.add_argument(llvm.ptr, op.location)
        so_far = inside.emit(llvm.Load([own], [term.type]))
        inside.insert(llvm.Store([*inside.inline_body(region.entry, [so_far, term]), own]))
    rewriter.erase(reduce)
    inside.insert(memref.AllocaScopeReturn())
    if totals:
        by_value = [False] * len(totals)
        rewriter.update(
            loop, reduction_syms=symbols, reduction_vars=totals, reduction_byref=by_value
        )
    pairs = zip(totals, op.result_types, strict=True)
    return [rewriter.emit(llvm.Load([total], [type])) for total, type in pairs]


@pattern
def forall_to_openmp(
    op: scf.Forall, rewriter: Rewriter, least_elements: int, aliases: AliasAnalysis
) -> Replacement:
    """forall (%i) {A} -> omp.parallel { omp.wsloop schedule(guided) { omp.loop_nest (%i) {A} } }

    A buffer that each iteration allocates for itself is allocated once for each thread.
    """
    if op.inits or not op.rank:
        raise Decline("it has shared outputs, or no dimension")
    if op.enclosing(scf.Forall) or op.enclosing(omp.Parallel):
        raise Decline("the loop around it has the threads")
    outer = op.values_from_above()
    buffers = [each for each in outer if isinstance(each.type, MemRefType)]
    dynamic = [each for each in buffers if not each.ranked_type.is_static]
    missing = least_elements - sum(each.ranked_type.size for each in buffers if each not in dynamic)
    if missing > 0 and not dynamic:
        raise Decline(f"its buffers have fewer than {least_elements} elements")
    scratch = [
        each
        for each in op.body
        if isinstance(each, memref.Alloc)
        and {*each.operands} <= {*outer}
        and not aliases.escapes(each.result)
    ]

    is_large = (_elements_of(rewriter, dynamic) >= missing).value if missing > 0 else None
    bounds = [*map(rewriter.as_value, (*op.lower_bounds, *op.upper_bounds, *op.steps))]
    loop, body = _shared_loop(rewriter, bounds, condition=is_large)
    rewriter.update(loop, schedule="guided", nowait=True)
    for each in scratch:
        rewriter.before(loop).move(each)
    rewriter.at_start(body).inline_body(op.body, body.arguments)
    return ()


def _shared_loop(
    rewriter: Rewriter,
    bounds: Sequence[Value],
    num_threads: Value | None = None,
    condition: Value | None = None,
) -> tuple[omp.WsLoop, Block]:
    """The three ops, one inside the other. Gives the second, and the body of the third."""
    rank = len(bounds) // 3
    team, wrapper = Block(), Block()
    body = Block([each.type for each in bounds[:rank]], rewriter.location)
    rewriter.insert(
        omp.Parallel.build(condition=condition, num_threads=num_threads, region=Region(team))
    )
    loop = rewriter.at_end(team).insert(omp.WsLoop.build(region=Region(wrapper)))
    rewriter.at_end(team).insert(omp.Terminator())
    nest = omp.LoopNest.build(bounds=bounds, collapse=rank, region=Region(body))
    rewriter.at_end(wrapper).insert(nest)
    rewriter.at_end(body).insert(omp.Yield())
    return loop, body


def _elements_of(rewriter: Rewriter, buffers: Sequence[Value]) -> Scalar:
    sizes = (shaped.total_size(rewriter, shaped.sizes_of(rewriter, each)) for each in buffers)
    first, *others = (Scalar(rewriter, rewriter.as_value(size)) for size in sizes)
    return sum(others, first)


def _llvm_constant(rewriter: Rewriter, number: int, type: IntegerType) -> Value:
    return rewriter.emit(llvm.Constant.create(IntegerAttr.of(number, type), type))

"""`bufferization.dealloc` as comparisons of addresses, and a `memref.dealloc` under a condition."""

from collections.abc import Sequence
from functools import reduce
from itertools import count

from pyopt.conversions.deallocate.builders import (
    address_of,
    boolean,
)
from pyopt.conversions.deallocate.helper import HELPER
from pyopt.dialects import arith, builtin, func, memref
from pyopt.dialects.bufferization import Dealloc
from pyopt.dialects.scf.builders import if_then
from pyopt.ir import DYNAMIC, Operation, Type, Value
from pyopt.ir.symbols import fresh_name, nearest_symbol_table, symbols_in
from pyopt.ir.types import MemRefType, i1, index
from pyopt.reading import parse
from pyopt.rewrite import Builder, Decline, Pattern, Replacement, Rewriter, pattern

TARGETS = ("arith", "func", "memref", "scf")
"""The dialects that the bufferization dialect is lowered to."""


def dealloc_patterns(root: Operation) -> list[Pattern]:
    """Adds the helper function to each module that will need it."""
    if not isinstance(root, builtin.Module | func.Func):
        raise root.error("root operation must be a builtin.module or a function", named=False)
    helpers: dict[Operation | None, str] = {}
    for op in root.walk(Dealloc):
        if len(op.memrefs) > 1 and (table := nearest_symbol_table(op)) not in helpers:
            if table is None or not root.contains(table):
                raise op.error(
                    "library function required for generic lowering, but cannot be "
                    "automatically inserted when operating on functions",
                    named=False,
                )
            helpers[table] = _add_helper(table)
    return [free_nothing, free_one, free_many.configured(helpers=helpers)]


@pattern
def free_nothing(op: Dealloc, rewriter: Rewriter) -> Replacement:
    """dealloc retain (%r) -> false"""
    if op.memrefs:
        raise Decline("there is something to free")
    return [boolean(rewriter, False)] * len(op.results)


@pattern
def free_one(op: Dealloc, rewriter: Rewriter) -> Replacement:
    """dealloc (%m) if (%c) retain (%r) -> if (%c and &%m != &%r) { memref.dealloc %m }"""
    if len(op.memrefs) != 1:
        raise Decline("there is not just one memref")
    [(buffer, owned)] = op.duties
    if not op.retained:
        _free_if(rewriter, owned, buffer)
        return ()

    def both(first: Value, second: Value) -> Value:
        return rewriter.emit(arith.AndI.create(first, second))

    address = address_of(rewriter, buffer)
    others = (address_of(rewriter, each) for each in op.retained)
    differs = [rewriter.emit(arith.CmpI.create("ne", address, other)) for other in others]
    _free_if(rewriter, both(reduce(both, differs), owned), buffer)
    true = boolean(rewriter, True)
    return [both(rewriter.emit(arith.XOrI.create(each, true)), owned) for each in differs]


@pattern
def free_many(op: Dealloc, rewriter: Rewriter, helpers: dict[Operation | None, str]) -> Replacement:
    """dealloc (%a, %b) -> call @dealloc_helper(lists of addresses); if { memref.dealloc %a } ...

    The function keeps the code linear in the number of memrefs, though all pairs are compared.
    """
    memrefs, retained = op.memrefs, op.retained
    given = _lists(rewriter, [(memrefs, index), (memrefs, i1), (retained, index)])
    for values, target in zip((memrefs, op.conditions, retained), given, strict=True):
        for position, value in enumerate(values):
            item = value if value.type is i1 else address_of(rewriter, value)
            rewriter.insert(memref.Store.create(item, target, [rewriter.constant(position)]))
    addresses, conditions, kept = _of_any_length(rewriter, given)
    to_free, owned = answers = _lists(rewriter, [(memrefs, i1), (retained, i1)])
    arguments = [addresses, kept, conditions, *_of_any_length(rewriter, answers)]
    rewriter.insert(func.Call.build(callee=helpers[nearest_symbol_table(op)], arguments=arguments))

    def load(source: Value, position: int) -> Value:
        return rewriter.emit(memref.Load.create(source, [rewriter.constant(position)]))

    for position, buffer in enumerate(memrefs):
        _free_if(rewriter, load(to_free, position), buffer)
    results = [load(owned, position) for position in range(len(retained))]
    for scratch in (given[0], given[2], given[1], *answers):
        rewriter.insert(memref.Dealloc([scratch]))
    return results


def _free_if(builder: Builder, condition: Value, buffer: Value) -> None:
    if_then(builder, condition).insert(memref.Dealloc([buffer]))


def _lists(builder: Builder, kinds: Sequence[tuple[Sequence[Value], Type]]) -> list[Value]:
    """A buffer for each list of values, as long as that and with the given type of element."""
    types = (MemRefType((len(values),), element) for values, element in kinds)
    return [builder.emit(memref.Alloc.build(result=type)) for type in types]


def _of_any_length(builder: Builder, lists: Sequence[Value]) -> list[Value]:
    casts = (memref.Cast.create(each, each.ranked_type.with_shape([DYNAMIC])) for each in lists)
    return [builder.emit(cast) for cast in casts]


def _add_helper(table: Operation) -> str:
    [helper] = parse(HELPER, "<dealloc_helper>").walk(func.Func)
    helper.sym_name = fresh_name(helper.sym_name, symbols_in(table), count())
    table.regions[0].entry.insert(helper)
    return helper.sym_name

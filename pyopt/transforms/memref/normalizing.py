"""Moves the layout maps of buffers into the subscripts of their loads and stores."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from pyopt.analysis.graphs import strongly_connected
from pyopt.analysis.symbols import Symbols
from pyopt.dialects import affine, func, memref
from pyopt.dialects.affine import AffineValueMap
from pyopt.dialects.memref.layout import contiguous_like, layout_map, memref_type
from pyopt.ir import DYNAMIC, AffineExpr, AffineMap, Block, BlockArgument, Operation, Type, Value
from pyopt.ir.affine import Binary, Constant, Dim
from pyopt.ir.affine.expr import combine
from pyopt.ir.affine.ranges import Range, evaluate_range
from pyopt.ir.blocks import blocks_of
from pyopt.ir.diagnostics import name_and_place
from pyopt.ir.types import FunctionType, MemRefType
from pyopt.rewrite import Builder, Decline, NoMatch, Rewriter, pattern
from pyopt.rewrite.apply import apply_first

_AffineAccess = affine.Load | affine.Store | affine.Prefetch
_Access = _AffineAccess | memref.Load | memref.Store
_Forwarding = func.Func | func.Call | func.Return | affine.Loop | affine.If | affine.Yield
"""Ops that hand a buffer on, under a type that must stay equal to its own."""

_Indifferent = memref.Dealloc | memref.ReinterpretCast


def normalize_memrefs(module: Operation) -> None:
    """Functions that mention one another change together, or not at all."""
    symbols = Symbols(module)
    related: dict[func.Func, list[func.Func]] = {each: [] for each in module.walk(func.Func)}
    references: dict[func.Func, list[Operation]] = defaultdict(list)
    for op in module.walk():
        for function in (each for each in symbols.used_by(op) if isinstance(each, func.Func)):
            references[function].append(op)
            if user := op.enclosing(func.Func):
                related[user].append(function)
                related[function].append(user)
    for group in strongly_connected(related):
        mentions = [op for function in group for op in references[function]]
        apply_first([normalize_layouts.configured(group=group, mentions=mentions)], group[0])


@pattern
def normalize_layouts(
    op: func.Func, rewriter: Rewriter, group: Sequence[func.Func], mentions: Sequence[Operation]
) -> None:
    """load %m[%i] : memref<8xf32, (i) -> (i floordiv 4, i mod 4)>

    -> load %m[%i floordiv 4, %i mod 4] : memref<2x4xf32>
    """
    buffers = [each for function in group for each in _buffers_to_normalize(function)]
    signatures = [_normalized_signature(function.function_type) for function in group]
    if signatures == [function.function_type for function in group]:
        if not buffers:
            raise NoMatch("no buffer has a layout that can be removed")
    elif other := next((each for each in mentions if not _is_call_in_function(each)), None):
        raise Decline(f"{name_and_place(other)} needs the type of the function that it names")

    for buffer in buffers:
        _normalize(buffer, rewriter)
    for function, signature in zip(group, signatures, strict=True):
        rewriter.update(function, function_type=signature)


def _is_call_in_function(op: Operation) -> bool:
    return isinstance(op, func.Call) and op.enclosing(func.Func) is not None


def _buffers_to_normalize(function: func.Func) -> Iterator[Value]:
    """Declines if an op relies on a layout that would go."""
    for op in function.walk():
        arguments = [argument for block in blocks_of(op) for argument in block.arguments]
        for buffer in filter(_has_layout, [*op.results, *arguments]):
            is_merged = isinstance(buffer, BlockArgument) and not _is_entry(buffer.block)
            can_change = isinstance(op, memref.Allocation | _Forwarding) and not is_merged
            reliant = next((user for user in buffer.users if not _can_adapt(user, buffer)), None)
            if can_change and reliant:
                raise Decline(f"{name_and_place(reliant)} needs the layout of its operand")
            if _normalized(buffer.type) is buffer.type:
                continue
            if can_change or (isinstance(op, memref.ReinterpretCast) and not reliant):
                yield buffer
            elif any(isinstance(user, _Forwarding) for user in buffer.users):
                raise Decline(f"{name_and_place(op)} gives a buffer whose layout must stay")


def _is_entry(block: Block) -> bool:
    return block.region is not None and block is block.region.entry


def _has_layout(value: Value) -> bool:
    return isinstance(value.type, MemRefType) and not value.type.has_identity_layout


def _can_adapt(user: Operation, buffer: Value) -> bool:
    if isinstance(user, _Access):
        return user.memref is buffer  # and it is not the value that is stored
    return isinstance(user, _Forwarding | _Indifferent)


def _normalize(buffer: Value, rewriter: Rewriter) -> None:
    old = memref_type(buffer)
    layout, new = layout_map(old), _normalized(old)
    assert isinstance(new, MemRefType)
    if isinstance(op := buffer.owner, memref.Allocation) and not new.is_static:
        rewriter.update(op, dynamic_sizes=_dynamic_sizes(rewriter.before(op), op, new))
    elif isinstance(op, memref.ReinterpretCast):
        for size in old.shape:  # unused, but mlir-opt's output has them
            rewriter.before(op).constant(size - 1)
        rewriter.update(op, offsets=[0], sizes=new.shape, strides=[1])
    buffer.type = new
    for user in buffer.users:
        if isinstance(user, _AffineAccess):
            if user.map is not AffineMap.identity(user.map.num_dims):  # unused, as those above
                _apply_each(rewriter.before(user), user.subscripts)
            applied = AffineValueMap.over(layout.compose(user.map), user.indices).composed()
            rewriter.update(user, subscripts=applied)
        elif isinstance(user, memref.Load | memref.Store):
            applied = AffineValueMap.over(layout, user.indices).composed()
            rewriter.update(user, indices=_apply_each(rewriter.before(user), applied))


def _apply_each(builder: Builder, applied: AffineValueMap) -> list[Value]:
    maps = (applied.map.with_results([result]) for result in applied.results)
    return [builder.emit(affine.Apply.create(map, applied.operands)) for map in maps]


def _dynamic_sizes(builder: Builder, op: memref.Allocation, new: MemRefType) -> list[Value]:
    old, given = memref_type(op.result), iter(op.dynamic_sizes)
    sizes = [next(given) if size == DYNAMIC else builder.constant(size) for size in old.shape]
    layout = layout_map(old)
    return [
        builder.emit(affine.Apply.create(layout.with_results([formula]), sizes))
        for result, size in zip(layout.results, new.shape, strict=True)
        if size == DYNAMIC and (formula := _tiled_size(result))
    ]


def _normalized_signature(type: FunctionType) -> FunctionType:
    return FunctionType(*(tuple(map(_normalized, each)) for each in (type.inputs, type.results)))


@lru_cache(256)
def _normalized(type: Type) -> Type:
    """The row-major type that holds every place the layout leads to, or else the same type."""
    if not isinstance(type, MemRefType) or type.has_identity_layout or not type.rank:
        return type
    layout = layout_map(type)
    if layout.num_symbols or 0 in type.shape or not (type.is_static or _is_tiled(layout.results)):
        return type
    shape = []
    for result in layout.results:
        if any(type.shape[dim] == DYNAMIC for dim in result.dims):
            shape.append(DYNAMIC)
        elif (reach := _reach(result, type.shape)).within(0, 2**63 - 2):
            shape.append(reach.high + 1)
        else:
            return type
    return contiguous_like(type, shape)


def _reach(result: AffineExpr, shape: Sequence[int]) -> Range:
    """A remainder counts as taking all its values, since a tile is whole even if it is not full."""
    ranges: dict[AffineExpr, Range] = {Dim(i): Range(0, size - 1) for i, size in enumerate(shape)}

    def loosened(expr: AffineExpr) -> AffineExpr:
        if not isinstance(expr, Binary):
            return expr
        if expr.operator != "mod" or not isinstance(expr.rhs, Constant) or expr.rhs.value < 1:
            return combine(expr.operator, loosened(expr.lhs), loosened(expr.rhs))
        ranges[remainder := Dim(len(ranges))] = Range(0, expr.rhs.value - 1)
        return remainder

    return evaluate_range(loosened(result), ranges)


def _is_tiled(results: Sequence[AffineExpr]) -> bool:
    """Whether some dimensions are split into a tile and a place in it, and the others are kept."""
    splits = [each for each in results if isinstance(each, Binary)]
    tiles, places = (
        {(e.lhs, e.rhs) for e in splits if e.operator == kind} for kind in ("floordiv", "mod")
    )
    return bool(tiles) and tiles == places and all(map(_tiled_size, results))


def _tiled_size(result: AffineExpr) -> AffineExpr | None:
    """How many values a result of a tiled layout takes, where the dimensions stand for sizes."""
    match result:
        case Dim():
            return result
        case Binary(operator="floordiv" | "mod", lhs=Dim(), rhs=Constant(value=tile)) if tile > 0:
            return result.rhs if result.operator == "mod" else result.lhs.ceildiv(tile)
    return None

"""Clones, reallocations and strided buffers, as plain allocations with views and copies."""

from pyopt.dialects import affine, arith, bufferization, memref, scf, shaped
from pyopt.dialects.memref.layout import contiguous_like, find_layout, layout_map
from pyopt.ir import DYNAMIC, AffineExpr, Mixed, Operation, Type, Value
from pyopt.ir.affine import Constant, Symbol
from pyopt.ir.fields import join_mixed
from pyopt.ir.types import MemRefType, UnrankedMemRefType, index
from pyopt.rewrite import Decline, NoMatch, Replacement, Rewriter, pattern


@pattern
def expand_strided_allocation(op: memref.Allocation, rewriter: Rewriter) -> Replacement:
    """alloca() : memref<3xf32, strided<[2], offset: 1>> -> a view of alloca() : memref<6xf32>"""
    type = memref.memref_type(op.result)
    if type.has_identity_layout:
        raise NoMatch("the layout is the identity")
    if not (layout := find_layout(type)):
        raise Decline("the layout has no strides")
    [address] = layout_map(type).results

    def address_at(dim: int | None) -> AffineExpr:
        """Of the element one step along this dimension, or else of the first."""
        return address.substitute([Constant(int(each == dim)) for each in range(type.rank)])

    def as_in_type(static: int, formula: AffineExpr) -> Mixed:
        if static != DYNAMIC:
            return static
        return rewriter.as_value(affine.composed_apply(rewriter, formula, op.symbols))

    start, sizes = address_at(None), join_mixed(type.shape, op.dynamic_sizes)
    offset = as_in_type(layout.offset, start)
    strides = [as_in_type(each, address_at(dim) - start) for dim, each in enumerate(layout.strides)]
    # A negative stride leads back from the offset, so it needs no more room.
    forward = [(Symbol(0) - 1) * Symbol(1), Constant(0)]
    dims = zip(sizes, strides, strict=True)
    reaches = [affine.composed_max(rewriter, forward, dim) for dim in dims]
    last = shaped.total_size(rewriter, [offset, *reaches])
    length = affine.composed_max(rewriter, [Symbol(0) + 1, Constant(0)], [last])
    flat = rewriter.emit(_row_for(op.__class__, type, length, op.alignment))
    return _view(flat, type, offset, sizes, strides)


@pattern
def allocate_clone(op: bufferization.Clone, rewriter: Rewriter) -> Replacement:
    """clone %m -> %c = alloc(sizes of %m); copy %m, %c"""
    if isinstance(type := op.result.type, UnrankedMemRefType):
        copy = _allocate_unranked(rewriter, op.source, type)
    else:
        assert isinstance(type, MemRefType)
        plain = contiguous_like(type, type.shape)
        is_plain, layout = memref.Cast.can_convert(plain, type), find_layout(type)
        if not is_plain and not layout:
            raise Decline("the layout has no strides")
        dims = (dim for dim, size in enumerate(type.shape) if size == DYNAMIC)
        sizes = [rewriter.emit_folded(shaped.dim_op(rewriter, op.source, dim)) for dim in dims]
        if layout and not is_plain:
            copy = _allocate_strided(rewriter, type, join_mixed(type.shape, sizes), layout)
        else:
            new = rewriter.emit(memref.Alloc.build(dynamic_sizes=sizes, result=plain))
            copy = shaped.cast_to(rewriter, new, type)
    rewriter.insert(memref.Copy.build(source=op.source, target=copy))
    return copy


def _allocate_strided(
    rewriter: Rewriter, type: MemRefType, sizes: list[Mixed], layout: memref.Layout
) -> Value:
    """A view of a row that is long enough. Each dynamic stride steps over all the others."""

    def reach(start: Mixed, dims: list[int]) -> Mixed:
        parts = [
            affine.composed_product(rewriter, [sizes[d], abs(layout.strides[d])]) for d in dims
        ]
        return shaped.total_size(rewriter, [start, *parts])

    known = [dim for dim, stride in enumerate(layout.strides) if stride != DYNAMIC]
    offset: Mixed = layout.offset
    if offset == DYNAMIC:
        offset = rewriter.as_value(reach(0, [dim for dim in known if layout.strides[dim] < 0]))
    span, strides = reach(1, known), list[Mixed](layout.strides)
    for dim in reversed(range(type.rank)):
        if dim not in known:
            strides[dim] = rewriter.as_value(span)
            span = affine.composed_product(rewriter, [span, sizes[dim]])
    length = shaped.total_size(rewriter, [offset, span])
    flat = rewriter.emit(_row_for(memref.Alloc, type, length))
    return rewriter.emit(_view(flat, type, offset, sizes, strides))


def _row_for(
    kind: type[memref.Allocation], view: MemRefType, length: Mixed, alignment: int | None = None
) -> Operation:
    row = contiguous_like(view, shaped.static_sizes([length]))
    return kind.build(dynamic_sizes=shaped.dynamic_sizes([length]), alignment=alignment, result=row)


def _view(
    row: Value, type: Type, offset: Mixed, sizes: list[Mixed], strides: list[Mixed]
) -> Operation:
    return memref.ReinterpretCast.build(
        source=row, offsets=[offset], sizes=sizes, strides=strides, result=type
    )


def _allocate_unranked(rewriter: Rewriter, model: Value, type: UnrankedMemRefType) -> Value:
    """As many elements in a row as the model has, viewed in its shape."""
    if isinstance(model.type, MemRefType) and not model.type.rank:
        model = shaped.cast_to(rewriter, model, type)  # `memref.dim` refuses a rank of 0
    zero, one = rewriter.constant(0), rewriter.constant(1)
    rank = rewriter.emit(memref.Rank.create(model))
    sizes = MemRefType((DYNAMIC,), index)
    shape = rewriter.emit(memref.Alloca.build(dynamic_sizes=[rank], result=sizes))
    loop = rewriter.insert(scf.For.create(zero, rank, one, [one]))
    inside = rewriter.before(loop.terminator)
    size = inside.emit(memref.Dim.create(model, loop.induction_variable))
    inside.insert(memref.Store.create(size, shape, [loop.induction_variable]))
    loop.terminator.set_operands([inside.emit(arith.MulI.create(loop.iter_args[0], size))])
    row = contiguous_like(type, [DYNAMIC])
    flat = rewriter.emit(memref.Alloc.build(dynamic_sizes=loop.results, result=row))
    return rewriter.emit(memref.Reshape.build(source=flat, shape=shape, result=type))


@pattern
def expand_realloc(op: memref.Realloc, rewriter: Rewriter, frees: bool = True) -> Replacement:
    """realloc %m(%n) -> if (size of %m < %n) { alloc(%n); copy; dealloc %m } else { view of %m }"""
    type, source = op.result.ranked_type, op.source
    old: Mixed = source.ranked_type.shape[0]
    if old == DYNAMIC:
        old = rewriter.emit(memref.Dim.create(source, rewriter.constant(0)))
    new = op.dynamic_size or type.shape[0]
    grows = rewriter.emit(arith.CmpI.create("ult", rewriter.as_value(old), rewriter.as_value(new)))
    choice = rewriter.insert(scf.If.create(grows, [type]))

    inside, sizes = rewriter.before(choice.then_yield), shaped.dynamic_sizes([new])
    larger = inside.emit(
        memref.Alloc.build(dynamic_sizes=sizes, alignment=op.alignment, result=type)
    )
    start = inside.emit(memref.SubView.create(larger, [0], [old], [1]))
    inside.insert(memref.Copy.build(source=source, target=start))
    if frees:
        inside.insert(memref.Dealloc([source]))
    choice.then_yield.set_operands([larger])

    view = _view(source, type, 0, [new], [1])
    choice.else_yield.set_operands([rewriter.before(choice.else_yield).emit(view)])
    return choice

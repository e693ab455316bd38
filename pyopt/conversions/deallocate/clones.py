"""`bufferization.clone` and `memref.realloc` as the allocations and copies that they stand for."""

from pyopt.dialects import affine, arith, bufferization, memref, scf, shaped
from pyopt.dialects.memref.layout import contiguous_like, find_layout
from pyopt.ir import DYNAMIC, Mixed, Value
from pyopt.ir.fields import join_mixed
from pyopt.ir.types import MemRefType, UnrankedMemRefType, index
from pyopt.rewrite import Decline, Replacement, Rewriter, pattern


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
    length = [shaped.total_size(rewriter, [offset, span])]
    row = contiguous_like(type, shaped.static_sizes(length))
    flat = rewriter.emit(memref.Alloc.build(dynamic_sizes=shaped.dynamic_sizes(length), result=row))
    return rewriter.emit(
        memref.ReinterpretCast.build(
            source=flat, offsets=[offset], sizes=sizes, strides=strides, result=type
        )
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

    view = memref.ReinterpretCast.build(
        source=source, offsets=[0], sizes=[new], strides=[1], result=type
    )
    choice.else_yield.set_operands([rewriter.before(choice.else_yield).emit(view)])
    return choice

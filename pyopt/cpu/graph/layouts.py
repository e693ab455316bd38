"""Chooses the layout of every tensor in a graph, in one sweep from its inputs to its results.

Each tensor is known as a view of the one that holds its elements. Ops that only rearrange elements
change the view and disappear. An op that is not understood gets its operand in the old layout,
from a copy that is dead otherwise.
"""

from collections.abc import Sequence

from pyopt.cpu.graph.sizes import product, reshaped, total
from pyopt.cpu.graph.structured import is_fit_for_layout, lay_out_structured
from pyopt.cpu.graph.views import Axis, View
from pyopt.dialects import func, linalg, shaped, tensor
from pyopt.dialects.vector.builders import has_arithmetic, zeros
from pyopt.ir import Mixed, Operation, Value
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.permutations import permuted, without
from pyopt.ir.types import ComplexType, NumberType, RankedType, TensorType
from pyopt.ir.values import as_mixed, constant_int
from pyopt.rewrite import Builder, Decline, NoMatch, PatternSet, Replacement, Rewriter, housekeeping
from pyopt.rewrite.apply import apply_once, erase_dead_ops

patterns = PatternSet()


class Views:
    def __init__(self) -> None:
        self.known: dict[Value, View] = {}

    def of_operands(self, builder: Builder, op: Operation, values: Sequence[Value]) -> list[View]:
        """Declines unless views can describe all the op's tensors."""
        for type in (*op.operand_types, *op.result_types):
            if not isinstance(type, NumberType | ComplexType) and not _has_plain_elements(type):
                raise NoMatch("it does not work on plain tensors of numbers")
        return [self._of(builder.after_value(value), value) for value in values]

    def _of(self, builder: Builder, value: Value) -> View:
        if value not in self.known:
            self.known[value] = _first_view(builder, value)
        return self.known[value]

    def stand_in(self, builder: Builder, view: View, old: Value) -> Value:
        """The view's elements in the layout of the value that it replaces."""
        sizes = [product(builder, view.sizes(dim)) for dim in range(len(view.dims))]
        held = view.stored(builder, range(len(view.axes))).base
        value = shaped.cast_to(builder, reshaped(builder, held, sizes), old.type)
        self.known[value] = view
        return value


def _has_plain_elements(type: object) -> bool:
    if not isinstance(type, TensorType) or type.encoding or 0 in type.shape:
        return False
    return isinstance(type.element, NumberType | ComplexType)


def _first_view(builder: Builder, value: Value) -> View:
    if not isinstance(type := value.type, RankedType):
        return View(value, ())
    sizes, constant = shaped.sizes_of(builder, value), value.constant
    if isinstance(value.owner, tensor.Empty):
        return View.repeating(zeros(builder, type.element), sizes)
    if isinstance(value.owner, tensor.Splat):
        return View.repeating(value.owner.scalar, sizes)
    if isinstance(constant, DenseElementsAttr) and constant.is_splat and has_arithmetic(type):
        return View.repeating(builder.constant(constant.element()), sizes)
    return View.of(builder, value, sizes)


@patterns.add
def choose_layout(op: linalg.StructuredOp, rewriter: Rewriter, views: Views) -> Replacement:
    """conv_2d_nchw_fchw -> a generic that gives HWC, and a transpose that later ops look through"""
    if not op.results:
        raise NoMatch("it works on memrefs")
    if not is_fit_for_layout(op):
        raise Decline("an output is not indexed by plain loops")
    results = lay_out_structured(rewriter, op, views.of_operands(rewriter, op, op.operands))
    return [
        views.stand_in(rewriter, view, result) if view else init
        for view, result, init in zip(results, op.results, op.inits, strict=True)
    ]


@patterns.add
def look_through_collapse(op: tensor.CollapseShape, rewriter: Rewriter, views: Views) -> Value:
    """Its dimensions stay apart, as axes."""
    [view] = views.of_operands(rewriter, op, [op.source])
    if not op.groups:
        return views.stand_in(
            rewriter,
            view.with_dims(0, len(view.dims), [view.axes]).expanded(rewriter, 0, []),
            op.result,
        )
    dims = ([axis for dim in group for axis in view.dims[dim]] for group in op.groups)
    return views.stand_in(rewriter, view.with_dims(0, len(view.dims), dims), op.result)


@patterns.add
def look_through_expansion(op: tensor.ExpandShape, rewriter: Rewriter, views: Views) -> Value:
    """It hands out the axes that an earlier collapse has kept apart."""
    [view] = views.of_operands(rewriter, op, [op.source])
    sizes = [as_mixed(size) for size in op.sizes]
    if not op.groups:
        view = View(view.base, ((),) * len(sizes))
    for dim, group in reversed(list(enumerate(op.groups))):
        view = view.expanded(rewriter, dim, permuted(sizes, group))
    return views.stand_in(rewriter, view, op.result)


@patterns.add
def look_through_cast(op: tensor.Cast, rewriter: Rewriter, views: Views) -> Value:
    """The axes keep the sizes that they had."""
    [view] = views.of_operands(rewriter, op, [op.source])
    return views.stand_in(rewriter, view, op.result)


@patterns.add
def slice_in_layout(op: tensor.ExtractSlice, rewriter: Rewriter, views: Views) -> Value:
    """extract_slice (transpose %a) -> transpose (extract_slice %a)"""
    [view] = views.of_operands(rewriter, op, [op.source])
    for dim, (offset, size, stride) in enumerate(zip(*op.box, strict=True)):
        view = view.sliced(rewriter, dim, offset, size, stride)
    for dim in op.dropped_dims:
        view = view.regrouped(rewriter, dim, [])
    view = View(view.base, tuple(without(view.dims, op.dropped_dims)))
    return views.stand_in(rewriter, view, op.result)


@patterns.add
def pad_in_layout(op: tensor.Pad, rewriter: Rewriter, views: Views) -> Value:
    """pad (transpose %a) -> transpose (pad %a)"""
    if op.uniform_padding is None or any(isinstance(n, int) and n < 0 for n in op.low + op.high):
        raise Decline("it does more than surround its source with one value")
    [view] = views.of_operands(rewriter, op, [op.source])
    margins = list(zip(op.low, op.high, strict=True))
    for dim, margin in enumerate(margins):
        view = view if margin == (0, 0) else view.merged(rewriter, dim)
    view = view.stored(rewriter, view.order)
    by_axis = [margin for margin, axes in zip(margins, view.dims, strict=True) for _ in axes]
    low, high = ([margin[side] for margin in permuted(by_axis, view.order)] for side in (0, 1))
    base = rewriter.emit(tensor.Pad.create(view.base, low, high, op.padding_outside(rewriter)))
    axes = (
        axis if margin == (0, 0) else Axis(total(rewriter, [*margin, axis.size]), axis.dim)
        for axis, margin in zip(view.axes, by_axis, strict=True)
    )
    return views.stand_in(rewriter, view.with_axes(base, axes), op.result)


@patterns.add
def concat_in_layout(op: tensor.Concat, rewriter: Rewriter, views: Views) -> Value:
    """The parts take the layout of the last one, which is the newest in a dense network."""
    parts = [view.merged(rewriter, op.dim) for view in views.of_operands(rewriter, op, op.inputs)]
    model = parts[-1]
    for dim in without(range(len(model.dims)), [op.dim]):
        parts = [part.regrouped(rewriter, dim, model.sizes(dim)) for part in parts]
    parts = [part.stored(rewriter, model.order) for part in parts]
    [(_, along)] = parts[-1].dims[op.dim]
    assert along is not None
    base = rewriter.emit(tensor.Concat.create(along, [part.base for part in parts]))
    axes = [_most_static(each) for each in zip(*(part.axes for part in parts), strict=True)]
    size = total(rewriter, [part.sizes(op.dim)[0] for part in parts])
    view = model.with_axes(base, axes).with_dims(op.dim, op.dim + 1, [[Axis(size, along)]])
    return views.stand_in(rewriter, view, op.result)


def _most_static(axes: Sequence[Axis]) -> Axis:
    return max(axes, key=lambda axis: isinstance(axis.size, int))


@patterns.add
def size_from_view(op: tensor.Dim, rewriter: Rewriter, views: Views) -> Value:
    """So that no copy is kept alive just to be measured."""
    view, dim = views.known.get(op.source), constant_int(op.operands[1])
    if not view or dim not in range(len(view.dims)) or not op.source.owner:
        raise NoMatch("the tensor keeps its layout")
    assert dim is not None
    size: Mixed = product(rewriter, view.sizes(dim))
    return rewriter.as_value(size)


def choose_layouts(root: Operation) -> None:
    for function in root.walk(func.Func):
        views = Views()
        apply_once(function, [housekeeping(each.configured(views=views)) for each in patterns])
        erase_dead_ops(function)

"""The pieces that the lowerings are made of: sizes, new tensors, generics and reshapes."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import pairwise
from math import inf, prod

from pyopt.conversions.tosa.guards import is_float, result_shape
from pyopt.dialects import arith, linalg, shaped, tensor, tosa
from pyopt.dialects.scalar import Operand, Scalar
from pyopt.ir import DYNAMIC, AffineMap, Block, Mixed, Type, Value
from pyopt.ir.affine import Constant, Dim
from pyopt.ir.types import IntegerType, TensorType, element_type, with_element
from pyopt.rewrite import Builder

Body = Callable[..., Scalar | Sequence[Scalar]]
"""From an element of each operand to a new element for each output."""


def signless(type: Type) -> Type:
    """arith has no other integers."""
    element = element_type(type)
    is_marked = isinstance(element, IntegerType) and element.signedness
    return with_element(type, IntegerType(width_of(element))) if is_marked else type


def width_of(type: Type) -> int:
    element = element_type(type)
    assert isinstance(element, IntegerType)
    return element.width


def limits(element: Type, unsigned: bool = False) -> tuple[float, float]:
    if not isinstance(element, IntegerType):
        return -inf, inf
    half = 1 << (element.width - 1)
    return (0, 2 * half - 1) if unsigned else (-half, half - 1)


# Scalars.


def number(builder: Builder, value: float, type: Type) -> Scalar:
    return Scalar.constant(builder, value, type)


def loop_index(inside: Builder, loop: int) -> Scalar:
    return Scalar(inside, inside.emit(linalg.Index.create(loop)))


def element_at(builder: Builder, source: Value, *indices: Scalar) -> Scalar:
    extract = tensor.Extract.create(source, [each.value for each in indices])
    return Scalar(builder, builder.emit(extract))


def only_element(builder: Builder, source: Value) -> Scalar:
    zeros = [builder.constant(0)] * source.ranked_type.rank if source.ranked_type.rank else []
    return Scalar(builder, builder.emit_folded(tensor.Extract.create(source, zeros)))


def saturated(x: Scalar, low: Operand, high: Operand) -> Scalar:
    low, high = x.like(low), x.like(high)
    return high.min(low.max(x))


def is_zero(zero_point: Value) -> bool:
    """Floats may have no other zero point."""
    return is_float(zero_point) or tosa.constant_integers(zero_point) == (0,)


def zero_point_as(builder: Builder, zero_point: Value, type: Type) -> Scalar:
    if known := (0,) if is_zero(zero_point) else tosa.constant_integers(zero_point):
        return number(builder, known[0], type)
    return only_element(builder, zero_point).cast(type)


# Sizes.


def dim(builder: Builder, value: Value, axis: int) -> Value:
    return builder.emit(shaped.dim_op(builder, value, axis))


def folded_dim(builder: Builder, value: Value, axis: int) -> Value:
    return builder.emit_folded(shaped.dim_op(builder, value, axis))


def result_sizes(op: tosa.Operator, measure: Callable[[int], Value]) -> list[Mixed]:
    """`measure` gives the size of an axis for which the result's type has none."""
    return [measure(i) if size == DYNAMIC else size for i, size in enumerate(result_shape(op))]


# Tensors.


def empty(builder: Builder, sizes: Sequence[Mixed], element: Type) -> Value:
    return builder.emit(tensor.Empty.create(sizes, element))


def filled(builder: Builder, sizes: Sequence[Mixed], element: Type, fill: Scalar | float) -> Value:
    blank = empty(builder, sizes, element)
    scalar = fill if isinstance(fill, Scalar) else number(builder, fill, element)
    return builder.emit(linalg.Fill.create([scalar.value], [blank]))


def reading(rank: int, loops: Iterable[int | None]) -> AffineMap:
    """None stands for an axis of which only the first element is read."""
    return AffineMap.of(rank, [Constant(0) if loop is None else Dim(loop) for loop in loops])


def write_body(builder: Builder, block: Block, body: Body) -> None:
    inside = builder.at_end(block)
    given = body(*(Scalar(inside, argument) for argument in block.arguments))
    results = [given] if isinstance(given, Scalar) else given
    inside.insert(linalg.Yield([each.value for each in results]))


def generic(
    builder: Builder,
    inputs: Sequence[Value],
    inits: Sequence[Value],
    maps: Sequence[AffineMap],
    body: Body,
) -> Sequence[Value]:
    """The loops that the outputs lack are reductions."""
    kept, loops = maps[-1].used_dims, range(maps[-1].num_dims)
    kinds = [linalg.PARALLEL if loop in kept else linalg.REDUCTION for loop in loops]
    op = linalg.Generic.create(inputs, inits, maps, kinds)
    write_body(Builder(None, location=builder.location), op.body, body)
    return builder.insert(op).results


def mapped(
    builder: Builder,
    inputs: Sequence[Value | tuple[Value, Iterable[int | None]]],
    init: Value,
    body: Body = lambda element, _: element,
) -> Value:
    """A generic with a loop for each axis of `init`. An input may say which loops index it."""
    rank = init.ranked_type.rank
    reads = [each if isinstance(each, tuple) else (each, range(rank)) for each in inputs]
    maps = [*(reading(rank, loops) for _, loops in reads), AffineMap.identity(rank)]
    return generic(builder, [value for value, _ in reads], [init], maps, body)[0]


def groups_around(rank: int, units: Collection[int]) -> shaped.Groups:
    """Each of these axes joins the next that stays, or failing that the last."""
    ends = [axis + 1 for axis in range(rank) if axis not in units]
    bounds = [0, *ends[:-1], rank] if ends else []
    return [list(range(*pair)) for pair in pairwise(bounds)]


def expansion(
    builder: Builder, value: Value, groups: shaped.Groups, shape: Sequence[int]
) -> tensor.ExpandShape:
    """Not yet inserted. A group may have one dynamic size."""
    sizes: list[Mixed] = list(shape)
    for whole, group in zip(shaped.unfolded_sizes_of(builder, value), groups, strict=True):
        for axis in group:
            if shape[axis] == DYNAMIC:
                rest = builder.constant(prod(shape[each] for each in group if each != axis))
                sizes[axis] = builder.emit_folded(arith.DivSI.create(builder.as_value(whole), rest))
    type = TensorType(tuple(shape), element_type(value.type))
    return tensor.ExpandShape.create(value, groups, type, sizes)

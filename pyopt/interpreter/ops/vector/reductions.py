"""Products and reductions. They combine elements with the ops of arith, in order."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from pyopt.dialects import arith, vector
from pyopt.dialects.arith.neutral import neutral_element
from pyopt.dialects.vector.kinds import combiner
from pyopt.interpreter.elementwise import define_kernels
from pyopt.interpreter.machine import Frame, runs
from pyopt.interpreter.ops.math import fused_multiply_add
from pyopt.interpreter.ops.vector.masks import mask_around
from pyopt.ir import AffineMap, Block, Operation, Type
from pyopt.ir.permutations import inverted
from pyopt.ir.types import FloatType, IntegerType, element_type
from pyopt.runtime.arrays import Array, concatenate, select
from pyopt.runtime.constants import constant
from pyopt.runtime.dtypes import Data, convert, signed, widened

define_kernels({vector.FMA: fused_multiply_add})


@cache
def _scalar_op(kind: str, element: Type) -> arith.BinaryForm:
    return combiner(kind, element).create(*Block([element] * 2).arguments)


class _Combiner:
    """For the elements of an op's result."""

    def __init__(self, op: Operation, kind: str, frame: Frame) -> None:
        self._op, self._frame = _scalar_op(kind, element_type(op.results[0].type)), frame

    def __call__(self, total: Array, term: Array, mask: Data | None = None) -> Array:
        """Where the mask is off, the total stays as it is."""
        combined = self._frame.compute(self._op, {self._op.lhs: total, self._op.rhs: term})
        return combined if mask is None else select(mask, combined, total)

    def reduce(self, total: Array, terms: Array, axes: Sequence[int], mask: Data | None) -> Array:
        masks = _along(Array(mask), axes) if mask is not None else None
        for term in _along(terms, axes):
            total = self(total, term, next(masks).data if masks else None)
        return total

    def neutral(self) -> Array:
        element = self._op.result.type
        value = neutral_element(type(self._op), element)
        assert value is not None
        return constant(value, element)


def _along(array: Array, axes: Sequence[int]) -> Iterator[Array]:
    """What lies at each position along these axes."""
    moved = array.rearranged(lambda data: np.moveaxis(data, axes, range(len(axes))))
    return (moved[*position, ...] for position in np.ndindex(moved.shape[: len(axes)]))


@runs
def _reduction(op: vector.Reduction, frame: Frame) -> Array:
    combine, terms = _Combiner(op, op.kind, frame), frame.array(op.source).reshape([-1])
    total = frame.array(op.acc) if op.acc else combine.neutral()
    return combine.reduce(total, terms, [0], mask_around(op, frame))


@runs
def _multi_reduction(op: vector.MultiReduction, frame: Frame) -> Array:
    combine, mask = _Combiner(op, op.kind, frame), mask_around(op, frame)
    return combine.reduce(frame[op.acc], frame[op.source], op.reduced_dims, mask)


@runs
def _scan(op: vector.Scan, frame: Frame) -> list[Array]:
    """Only an exclusive scan uses the initial value. The second result is the last of the first."""
    combine, terms = _Combiner(op, op.kind, frame), list(_along(frame[op.source], [op.dim]))
    totals, rest = ([terms[0]], terms[1:]) if op.inclusive else ([frame[op.initial]], terms[:-1])
    for term in rest:
        totals.append(combine(totals[-1], term))
    before = (slice(None),) * op.dim
    return [concatenate([each[*before, None] for each in totals], op.dim), totals[-1]]


@runs
def _outer_product(op: vector.OuterProduct, frame: Frame) -> Array:
    lhs, rhs = frame.array(op.lhs), frame.array(op.rhs)
    product = _Combiner(op, "mul", frame)(lhs[:, None] if rhs.shape else lhs, rhs)
    if op.acc is None:
        return product
    return _Combiner(op, op.kind, frame)(frame[op.acc], product, mask_around(op, frame))


@runs
def _contract(op: vector.Contract, frame: Frame) -> Array:
    lhs_map, rhs_map, acc_map = op.indexing_maps
    element, loops = element_type(op.result.type), op.mask_type.shape
    lhs, rhs = (
        _by_loop(_extended(frame[each], element_type(each.type), element), map)
        for each, map in ((op.lhs, lhs_map), (op.rhs, rhs_map))
    )
    products = _Combiner(op, "mul", frame)(lhs, rhs).broadcast(loops)
    reduced = acc_map.unused_dims
    order, mask = [*reduced, *acc_map.selected_dims], mask_around(op, frame)
    return _Combiner(op, op.kind, frame).reduce(
        frame[op.acc],
        products.transpose(order),
        range(len(reduced)),
        None if mask is None else mask.transpose(order),
    )


def _extended(array: Array, old: Type, new: Type) -> Array:
    """A signless integer is extended by its sign."""
    data = widened(array.data) if isinstance(old, FloatType) else array.data
    if isinstance(old, IntegerType) and not old.signedness:
        data = signed(data[None], old.width)[0]
    return array if old is new else Array(convert(data, new), array.undefined)


def _by_loop(array: Array, map: AffineMap) -> Array:
    """With an axis for each loop."""
    loops = map.selected_dims
    in_order = array.transpose(inverted(loops))
    return in_order[tuple(slice(None) if n in loops else None for n in range(map.num_dims))]

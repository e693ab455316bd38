"""Shrinks sizes and trip counts. A number changes wherever it stands, so that types still agree."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from pyopt.ir import Operation
from pyopt.ir.affine import AffineMap, Constant
from pyopt.ir.attributes import DenseArrayAttr, IntegerAttr, TypeAttr
from pyopt.ir.blocks import blocks_of
from pyopt.ir.elements import DenseElementsAttr, ElementsAttr
from pyopt.ir.types import FunctionType, RankedType, i64, index
from pyopt.rewrite import Decline

Renumbering = Callable[[int], int]

_MOST_STEPS = 3  # in the strides of a convolution, whose type must stay


def large_numbers(root: Operation) -> list[int]:
    """Those above 1, the largest first."""
    found: set[int] = set()

    def note(number: int) -> int:
        found.add(number)
        return number

    _renumber(root, note)
    return sorted((number for number in found if number > 1), reverse=True)


def smaller(number: int) -> list[int]:
    return sorted({each for each in (1, 2, 3, 4, 8, number // 2) if each < number})


def replacing(old: int, new: int) -> Callable[[Operation], None]:
    return lambda root: _renumber(root, lambda number: new if number == old else number)


def _renumber(root: Operation, change: Renumbering) -> None:
    changed = cache(lambda item: _changed(item, change))
    for op in root.walk():
        arguments = (each for block in blocks_of(op) for each in block.arguments)
        for value in (*op.results, *arguments):
            value.type = changed(value.type)
        for key, attribute in op.properties.items():
            op.properties[key] = changed(attribute)


def _changed(item: Any, change: Renumbering) -> Any:
    match item:
        case RankedType():
            return item.with_shape(map(change, item.shape))
        case FunctionType():
            sides = item.inputs, item.results
            return FunctionType(*(tuple(_changed(each, change) for each in side) for side in sides))
        case TypeAttr():
            return TypeAttr(_changed(item.value, change))
        case IntegerAttr() if item.type is index:
            return IntegerAttr(change(item.value), index)
        case DenseArrayAttr() if item.element is i64 and not _is_permutation(item.values):
            return DenseArrayAttr(tuple(map(change, item.values)))
        case AffineMap() if not item.num_dims:  # a loop's bound
            bounds = (
                Constant(change(r.value)) if isinstance(r, Constant) else r for r in item.results
            )
            return item.with_results(bounds)
        case ElementsAttr() if item.type.element is not i64 or item.type.size > _MOST_STEPS:
            return _resized(item, _changed(item.type, change))
    return item


def _is_permutation(numbers: Sequence[int]) -> bool:
    return sorted(numbers) == list(range(len(numbers)))


def _resized(constant: ElementsAttr, type: RankedType) -> ElementsAttr:
    if type is constant.type:
        return constant
    if not isinstance(constant, DenseElementsAttr):
        raise Decline("its elements cannot be cut")
    if constant.is_splat:
        return constant.with_type(type)
    return DenseElementsAttr.of(type, constant.elements()[: type.size])

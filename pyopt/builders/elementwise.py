"""Pointwise builders. On a body's scalars, the same functions give a scalar."""

import builtins
from collections.abc import Callable, Sequence
from typing import Any, Protocol, overload

from pyopt.builders.operands import Access, Index, New, Shaped, as_type, loops
from pyopt.builders.structured import generic
from pyopt.dialects.linalg.scalars import ARITIES, Element
from pyopt.dialects.scalar import Scalar
from pyopt.ir import Type
from pyopt.ir.affine import Dim

Operand = Shaped | Access
Output = Shaped | New | Access | Type | str | None


def pointwise(
    function: Callable[..., Scalar | float], *operands: Operand, out: Output = None
) -> Shaped:
    """Apply a function of scalars to each element. Operands without indices broadcast as NumPy's
    do, except that a dynamic size never counts as 1.
    """
    if not operands or not all(isinstance(each, Operand) for each in operands):
        raise TypeError(f"pointwise takes a function and then Shaped operands, not {operands}")
    target = out if isinstance(out, Shaped | New | Access) else New(out)
    if isinstance(target, Access):
        output = target
    else:
        used = {loop for each in operands if isinstance(each, Access) for loop in _loops_in(each)}
        shapes = (each.shape for each in (*operands, target) if not isinstance(each, Access))
        rank = builtins.max((len(shape or ()) for shape in shapes), default=0)
        output = target[tuple(map(Dim, sorted(used)) if used else loops(rank))]
    stretching = _longer_than_one([*operands, output], output.indices)
    inputs = [
        each if isinstance(each, Access) else _broadcast(each, output.indices, stretching)
        for each in operands
    ]
    return generic(inputs, output, lambda *elements: function(*elements[: len(operands)]))


def _loops_in(access: Access) -> set[int]:
    return {loop for index in access.indices for loop in index.dims}


def _aligned(operand: Operand, indices: Sequence[Index]) -> list[tuple[Index, int]]:
    """Each dimension's index and size. An operand without indices takes the last ones."""
    if isinstance(operand, Access):
        return list(zip(operand.indices, operand.shape, strict=True))
    if (spare := len(indices) - len(operand.shape)) < 0:
        raise ValueError(f"{operand} has more dimensions than the output's {len(indices)}")
    return list(zip(indices[spare:], operand.shape, strict=True))


def _longer_than_one(operands: Sequence[Operand], indices: Sequence[Index]) -> set[Index]:
    sized = (each for each in operands if isinstance(each, Shaped) or _is_sized(each))
    return {index for each in sized for index, size in _aligned(each, indices) if size != 1}


def _is_sized(access: Access) -> bool:
    """A `New` has no sizes of its own, but for the static ones in its type."""
    return isinstance(access.target, Shaped) or any(size > 1 for size in access.shape)


def _broadcast(operand: Shaped, indices: Sequence[Index], stretching: set[Index]) -> Access:
    pairs = _aligned(operand, indices)
    return operand[tuple(0 if size == 1 and i in stretching else i for i, size in pairs)]


class _Function(Protocol):
    @overload
    def __call__(self, *operands: Scalar | float) -> Scalar: ...  # type: ignore[overload-overlap]
    @overload
    def __call__(self, *operands: Operand | float, out: Output = None) -> Shaped: ...


def _lifted(name: str, function: str = "") -> _Function:
    """A function of `ARITIES`, for scalars and for whole operands."""
    function = function or name

    def lifted(*operands: Any, out: Output = None) -> Any:
        if len(operands) != ARITIES[function]:
            raise TypeError(f"{name} takes {ARITIES[function]} operands, not {len(operands)}")
        if not (whole := [each for each in operands if isinstance(each, Operand)]):
            return _apply(function, operands)

        def body(*elements: Scalar) -> Scalar:
            remaining = iter(elements)
            items = [next(remaining) if isinstance(each, Operand) else each for each in operands]
            return _apply(function, items)

        return pointwise(body, *whole, out=out)

    lifted.__name__ = lifted.__qualname__ = name
    lifted.__doc__ = f"`{function}` of scalars, or of each element of whole operands."
    return lifted


def _apply(function: str, operands: Sequence[Scalar | float]) -> Scalar:
    """A number takes the type of a scalar beside it. A condition does not count as one."""
    for operand in operands:
        if not isinstance(operand, Scalar | int | float):
            raise TypeError(f"expected a Shaped, a Scalar or a number, not {operand!r}")
    peers = operands[1:] if function == "select" else operands
    if (model := next((each for each in peers if isinstance(each, Scalar)), None)) is None:
        raise TypeError(
            "plain numbers have no type: one of the values must be a Shaped or a Scalar"
        )
    first, *others = map(Element(model.builder, model.value).like, operands)
    return first.call(function, *others)


add = _lifted("add")
sub = _lifted("sub")
mul = _lifted("mul")
div = _lifted("div")
max = _lifted("max", "max_signed")
min = _lifted("min", "min_signed")
exp = _lifted("exp")
log = _lifted("log")
sqrt = _lifted("sqrt")
tanh = _lifted("tanh")
select = _lifted("select")


@overload
def cast(operand: Scalar, type: Type | str) -> Scalar: ...
@overload
def cast(operand: Operand, type: Type | str) -> Shaped: ...
def cast(operand: Scalar | Operand, type: Type | str) -> Scalar | Shaped:
    """Convert to another element type. Integers are signed, and true is 1."""
    target = as_type(type)
    if not isinstance(operand, Scalar):
        return pointwise(lambda element: cast(element, target), operand)
    return operand.cast(target)

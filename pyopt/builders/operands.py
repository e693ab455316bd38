"""The notation `A[m, k]`: values, outputs still to be made, and the expressions that index them."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import tensor
from pyopt.dialects.linalg.shapes import indexed_element, indexed_shape
from pyopt.dialects.shaped import DestinationStyle, size_of
from pyopt.ir import DYNAMIC, AffineExpr, Mixed, Type, Value
from pyopt.ir.affine import Binary, Dim, Symbol
from pyopt.ir.affine.expr import as_expr
from pyopt.ir.types import MemRefType, TensorType, UnrankedMemRefType, UnrankedTensorType
from pyopt.rewrite import Builder
from pyopt.syntax.parser import parse_type

Index = AffineExpr | int


def loops(count: int) -> list[AffineExpr]:
    """Loop counters, outermost first. An op has only the loops that its indices use."""
    return [Dim(position) for position in range(count)]


def symbols(count: int) -> list[AffineExpr]:
    """Numbers that stay the same throughout an op, and that its `where` gives."""
    return [Symbol(position) for position in range(count)]


def as_type(type: Type | str) -> Type:
    if not isinstance(type, Type | str):
        raise TypeError(f"expected a type or its text, not {type!r}")
    return parse_type(type) if isinstance(type, str) else type


def measure(builder: Builder, value: Value, dimension: int) -> Mixed:
    """A size, from where the value got it: a `dim` op would be a use, and stand in fusion's way."""
    if (size := indexed_shape(value.type)[dimension]) != DYNAMIC:
        return size
    while producer := value.defined_by(DestinationStyle):
        value = producer.tied_init(value)
    if empty := value.defined_by(tensor.Empty):
        return empty.sizes[dimension]
    return size_of(builder, value, dimension)


class _Indexable:
    __iter__ = None  # or Python would iterate by indexing

    def __getitem__(self, indices: Index | tuple[Index, ...]) -> Access:
        assert isinstance(self, Shaped | New)
        return Access(self, indices if isinstance(indices, tuple) else (indices,))


class Shaped(_Indexable):
    """A tensor or memref, and the place where ops on it are built. A scalar counts as rank 0."""

    def __init__(self, builder: Builder, value: Value) -> None:
        self.builder = builder
        self.value = value

    @property
    def shape(self) -> tuple[int, ...]:
        if isinstance(self.value.type, UnrankedTensorType | UnrankedMemRefType):
            raise ValueError(f"'{self.value.type}' has no rank, so it cannot be indexed")
        return indexed_shape(self.value.type)

    @property
    def element(self) -> Type:
        return indexed_element(self.value.type)

    def size(self, dimension: int) -> Mixed:
        """An integer if the type gives it, and else a value of the type `index`."""
        if not 0 <= dimension < len(self.shape):
            raise ValueError(f"{self!r} has no dimension {dimension}")
        return measure(self.builder, self.value, dimension)

    def __repr__(self) -> str:
        return str(self.value.type)


class New(_Indexable):
    """An output for the builder to make, which starts out as `fill` if that is given.

    The type is a whole tensor or memref type, just an element type, or left to be inferred.
    """

    def __init__(self, type: Type | str | None = None, fill: float | None = None) -> None:
        self.type = None if type is None else as_type(type)
        self.fill = fill
        if isinstance(self.type, UnrankedTensorType | UnrankedMemRefType):
            raise ValueError(f"'{self.type}' has no rank, so it cannot be indexed")

    @property
    def shape(self) -> tuple[int, ...] | None:
        return self.type.shape if isinstance(self.type, TensorType | MemRefType) else None

    @property
    def element(self) -> Type | None:
        return self.type and indexed_element(self.type)

    def __repr__(self) -> str:
        return f"New({self.type or ''})"


class Access:
    """What `A[m, k]` gives: an operand, and the element of it that each iteration sees."""

    def __init__(
        self, target: Shaped | New, indices: Sequence[Index], padding: float | None = None
    ) -> None:
        for index in indices:
            if not isinstance(index, AffineExpr | int):
                raise TypeError(f"an index is made of loops, symbols and integers, not {index!r}")
        self.target = target
        self.indices = tuple(map(as_expr, indices))
        self.padding = padding
        self.shape = (DYNAMIC,) * len(indices) if target.shape is None else target.shape
        if len(self.shape) != len(indices):
            raise ValueError(f"{self} has {len(indices)} indices for {len(self.shape)} dimensions")
        for index in self.indices:
            require_affine(index)

    @property
    def source(self) -> Shaped:
        """The operand, where that is known not to be `New`."""
        assert isinstance(self.target, Shaped)
        return self.target

    def padded(self, value: float = 0) -> Access:
        """The same, but reading `value` wherever an index falls outside the operand."""
        return Access(self.target, self.indices, value)

    def __repr__(self) -> str:
        return f"{self.target!r}[{', '.join(map(str, self.indices))}]"


def require_affine(index: AffineExpr) -> None:
    for part in index.walk():
        if not isinstance(part, Binary) or part.operator == "+":
            continue
        if part.rhs.dims:
            raise ValueError(f"the index {index} multiplies or divides by a loop")
        if part.operator != "*" and not part.rhs.symbols and part.rhs.evaluate(()) < 1:
            raise ValueError(f"the index {index} divides by {part.rhs}, which is not positive")

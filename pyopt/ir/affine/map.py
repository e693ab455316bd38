"""Affine maps and integer sets. Both are attributes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import ClassVar, TypeVar

from pyopt.ir.affine.expr import AffineExpr, Constant, Dim, Symbol, as_expr
from pyopt.ir.attributes import Attribute
from pyopt.ir.spelling import Speller

T = TypeVar("T")


class AffineMap(Attribute):
    alias_prefix: ClassVar[str] = "#map"

    num_dims: int
    num_symbols: int
    results: tuple[AffineExpr, ...]

    @staticmethod
    def of(num_dims: int, results: Iterable[AffineExpr | int], num_symbols: int = 0) -> AffineMap:
        return AffineMap(num_dims, num_symbols, tuple(map(as_expr, results)))

    @staticmethod
    def selecting(num_dims: int, positions: Iterable[int]) -> AffineMap:
        """The map whose results are the dimensions at these positions."""
        return AffineMap(num_dims, 0, tuple(map(Dim, positions)))

    @staticmethod
    def dropping(num_dims: int, positions: Sequence[int]) -> AffineMap:
        return AffineMap.selecting(num_dims, (i for i in range(num_dims) if i not in positions))

    @staticmethod
    def identity(rank: int) -> AffineMap:
        return AffineMap.selecting(rank, range(rank))

    @cached_property
    def dim_positions(self) -> tuple[int | None, ...]:
        """For each result, its position if it is a bare dimension."""
        return tuple(each.position if isinstance(each, Dim) else None for each in self.results)

    @cached_property
    def selected_dims(self) -> tuple[int, ...]:
        """The positions of those results that are bare dimensions, in result order."""
        return tuple(position for position in self.dim_positions if position is not None)

    @cached_property
    def used_dims(self) -> frozenset[int]:
        return frozenset().union(*(result.dims for result in self.results))

    @property
    def unused_dims(self) -> list[int]:
        return [dim for dim in range(self.num_dims) if dim not in self.used_dims]

    @cached_property
    def is_identity(self) -> bool:
        return self.dim_positions == tuple(range(self.num_dims))

    @cached_property
    def is_projected_permutation(self) -> bool:
        """Whether the results are distinct bare dimensions, and there are no symbols."""
        return not self.num_symbols and len(set(self.selected_dims)) == len(self.results)

    @cached_property
    def is_projected_permutation_with_zeros(self) -> bool:
        """As `is_projected_permutation`, but a result may also be the constant 0."""
        others = (result for result in self.results if result is not Constant(0))
        fits = len(self.results) <= self.num_dims
        return fits and self.with_results(others).is_projected_permutation

    @cached_property
    def is_permutation(self) -> bool:
        return self.is_projected_permutation and len(self.results) == self.num_dims

    def with_results(self, results: Iterable[AffineExpr]) -> AffineMap:
        return AffineMap(self.num_dims, self.num_symbols, tuple(results))

    def permuted(self, order: Iterable[int]) -> AffineMap:
        """With the results at these positions, in this order."""
        return self.with_results(self.results[position] for position in order)

    def substitute(
        self,
        dims: Sequence[AffineExpr],
        symbols: Sequence[AffineExpr],
        num_dims: int,
        num_symbols: int,
    ) -> AffineMap:
        """`AffineExpr.substitute` on each result, in a map with the given counts."""
        results = tuple(result.substitute(dims, symbols) for result in self.results)
        return AffineMap(num_dims, num_symbols, results)

    def compose(self, inner: AffineMap) -> AffineMap:
        """`self(inner(...))`. This map's symbols come first, then those of `inner`."""
        shifted = [Symbol(self.num_symbols + i) for i in range(inner.num_symbols)]
        dims = [result.substitute((), shifted) for result in inner.results]
        return self.substitute(dims, (), inner.num_dims, self.num_symbols + inner.num_symbols)

    def inverse(self) -> AffineMap | None:
        """For each dimension, the first result that is just it; None if some dimension has none."""
        if len(set(self.selected_dims)) < self.num_dims:
            return None
        firsts = map(self.dim_positions.index, range(self.num_dims))
        return AffineMap.selecting(len(self.results), firsts)

    def select(self, per_dim: Sequence[T]) -> list[T]:
        """Apply a projected permutation to a list with an entry for each dimension."""
        return [per_dim[position] for position in self.selected_dims]

    def evaluate(self, dims: Sequence[int], symbols: Sequence[int] = ()) -> list[int]:
        return [result.evaluate(dims, symbols) for result in self.results]

    def spell(self, p: Speller) -> str:
        return f"affine_map<{self.body}>"

    @property
    def body(self) -> str:
        """The text without `affine_map<...>` around it."""
        results = ", ".join(map(str, self.results))
        return f"{_spell_variables(self.num_dims, self.num_symbols)} -> ({results})"


class IntegerSet(Attribute):
    alias_prefix: ClassVar[str] = "#set"

    num_dims: int
    num_symbols: int
    constraints: tuple[tuple[AffineExpr, bool], ...]  # `expr == 0` where true, else `expr >= 0`

    def spell(self, p: Speller) -> str:
        constraints = (f"{expr} {'==' if equal else '>='} 0" for expr, equal in self.constraints)
        variables = _spell_variables(self.num_dims, self.num_symbols)
        return f"affine_set<{variables} : ({', '.join(constraints)})>"


def _spell_variables(num_dims: int, num_symbols: int) -> str:
    dims = ", ".join(f"d{i}" for i in range(num_dims))
    symbols = ", ".join(f"s{i}" for i in range(num_symbols))
    return f"({dims})[{symbols}]" if symbols else f"({dims})"

"""A stage as a nest of loops around scalar ops, in which every operand is a strided access."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pyopt.analysis.contractions import multiplicands_of
from pyopt.analysis.reductions import Reduction, promises_no_overflow, reduction_of
from pyopt.analysis.sizes import factors_of
from pyopt.cpu.code.scope import Scope
from pyopt.dialects import arith, linalg
from pyopt.ir import Mixed, Type, Value
from pyopt.ir.permutations import permuted
from pyopt.ir.types import bf16, f16, f32, i1
from pyopt.ir.values import constant_int

_TYPICAL = 256  # what plans take a dynamic size for


def estimate(*sizes: Mixed) -> int:
    """Of their product."""
    factors = factors_of(*sizes)
    return factors.coefficient * math.prod(map(_guess, factors.unknowns.elements()))


def _guess(size: object) -> int:
    """All blocks but the last have their full size."""
    minimum = size.defined_by(arith.MinSI) if isinstance(size, Value) else None
    return (minimum and constant_int(minimum.lhs)) or _TYPICAL


class Linear(NamedTuple):
    """`offset + strides[0] * loop 0 + strides[1] * loop 1 + ...`"""

    offset: Mixed
    strides: tuple[Mixed, ...]

    def at(self, scope: Scope, counters: Mapping[int, Mixed]) -> Mixed:
        terms = (scope.multiply(counter, self.strides[loop]) for loop, counter in counters.items())
        return scope.add(self.offset, *terms)


class Access(NamedTuple):
    """The element of a flat tensor at an index; without a tensor, that index itself."""

    tensor: Value | None
    address: Linear
    is_packed: bool = False  # lanes are neighbours, though their loop has the stride of a panel


@dataclass(frozen=True)
class Nest:
    """The last loops are those that the root reduces.

    `sources` says where the arguments of the ops' bodies come from: from memory, or from a value
    that another body yields.
    """

    sizes: tuple[Mixed, ...]
    rank: int  # the number of parallel loops
    result: Value  # what is stored
    output: Access
    sources: Mapping[Value, Access | Value]
    root: linalg.StructuredOp | None = None
    rows: tuple[int, ...] = ()  # the loops that count the kernel's rows

    @property
    def depth(self) -> range:
        return range(self.rank, len(self.sizes))

    @property
    def accesses(self) -> list[Access]:
        return [self.output, *(each for each in self.sources.values() if isinstance(each, Access))]

    @property
    def reduction(self) -> Reduction | None:
        """If the root's terms may be combined in any order."""
        found = self.root and reduction_of(self.root, 0)
        return found if found and not promises_no_overflow(found.combiner) else None

    @property
    def terms(self) -> dict[Value, Access]:
        """The reads that change from one step of the reduction to the next."""
        return {
            value: each
            for value, each in self.sources.items()
            if isinstance(each, Access) and each.tensor and any(each.address.strides[self.rank :])
        }

    @property
    def float_product(self) -> arith.MulF | None:
        product = self.reduction and self.reduction.product
        return product if isinstance(product, arith.MulF) else None

    @property
    def is_plain_product(self) -> bool:
        """Whether the root adds up products, each factor from one input."""
        return bool(self.root and self.reduction and multiplicands_of(self.root)) and (
            self.sum_type is not i1
        )

    @property
    def sum_type(self) -> Type:
        """A sum of products of narrow floats is kept in f32, and rounded once."""
        assert self.root
        type = self.root.yielded[0].type
        return f32 if self.float_product and type in (f16, bf16) else type

    @property
    def columns(self) -> int:
        """An estimate of the size of the last parallel loop."""
        return estimate(self.sizes[self.rank - 1]) if self.rank else 1

    def column_stride(self, access: Access) -> Mixed:
        return access.address.strides[self.rank - 1] if self.rank else 0

    def is_gathered(self, access: Access) -> bool:
        """Whether its elements for neighbouring columns lie apart in memory."""
        is_plain = access.tensor is not None and not access.is_packed
        return is_plain and self.column_stride(access) not in (0, 1)

    def changing(self, change: Callable[[Access], Access], **fields: Any) -> Nest:
        sources = {
            value: change(each) if isinstance(each, Access) else each
            for value, each in self.sources.items()
        }
        return replace(self, output=change(self.output), sources=sources, **fields)

    def with_rows(self, extents: Iterable[Mixed]) -> Nest:
        """For one block of the kernel's rows."""
        by_loop = dict(zip(self.rows, extents, strict=True))
        return replace(self, sizes=tuple(by_loop.get(*each) for each in enumerate(self.sizes)))

    def selecting(self, loops: Sequence[int], sizes: Iterable[Mixed] = ()) -> Nest:
        """With these of its loops, in this order."""

        def select(access: Access) -> Access:
            strides = tuple(permuted(access.address.strides, loops))
            return access._replace(address=Linear(access.address.offset, strides))

        rank = sum(loop < self.rank for loop in loops)
        return self.changing(select, sizes=tuple(sizes or permuted(self.sizes, loops)), rank=rank)

    def simplified(self, scope: Scope, kept: Sequence[int], order: Sequence[int] = ()) -> Nest:
        """With its loops in the order of memory, and merged where every access runs straight on.

        The kept loops count the kernel's rows. `order` is that of the parallel loops.
        """
        parallel, depth = [*(order or range(self.rank))], [*self.depth]
        if self.reduction and self.terms:
            main = max(self.terms.values(), key=self._footprint)
            depth.sort(key=lambda loop: -estimate(main.address.strides[loop]))
        loops: list[int] = []
        sizes: list[Mixed] = []
        for loop in parallel + depth:
            size = self.sizes[loop]
            is_alike = bool(loops) and (loops[-1] < self.rank) == (loop < self.rank)
            if is_alike and not {loop, loops[-1]} & {*kept} and self._runs_on(loops[-1], loop):
                loops.pop()
                size = scope.multiply(sizes.pop(), size)
            loops.append(loop)
            sizes.append(size)
        return replace(self.selecting(loops, sizes), rows=tuple(map(loops.index, kept)))

    def _runs_on(self, outer: int, inner: int) -> bool:
        return all(
            factors_of(index.strides[outer]) == factors_of(index.strides[inner], self.sizes[inner])
            or (index.strides[outer], index.strides[inner]) == (0, 0)
            for _, index, _ in self.accesses
        )

    def _footprint(self, access: Access) -> tuple[int, int]:
        """Greatest for the factor that has the rows, whose layout is not ours to choose."""
        strides = access.address.strides
        return sum(stride != 0 for stride in strides[: self.rank - 1]), sum(s != 0 for s in strides)


def row_major_strides(scope: Scope, sizes: Sequence[Mixed]) -> list[Mixed]:
    strides: list[Mixed] = [1] * len(sizes)
    for dim in reversed(range(len(sizes) - 1)):
        strides[dim] = scope.multiply(strides[dim + 1], sizes[dim + 1])
    return strides

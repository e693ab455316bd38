"""Sizes as products of unknowns, which can show that two dynamic sizes are equal.

A product of the sizes of tensors counts elements, so it is taken not to overflow.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from pyopt.dialects import arith, shaped, tensor
from pyopt.ir import DYNAMIC, Mixed, Value
from pyopt.ir.types import RankedType, i64, index
from pyopt.ir.values import constant_int

Term = Mixed | tuple[Value, int]
"""An integer, or a dimension of a tensor."""

_MOST_STEPS = 64  # so that a question costs the same at the end of any chain
_LARGEST_COEFFICIENT = 1 << 32


@dataclass
class Factors:
    coefficient: int = 1
    unknowns: Counter[Value | tuple[Value, int]] = field(default_factory=Counter)

    @property
    def is_size(self) -> bool:
        """Whether it is a product of sizes of tensors, and so is not negative."""
        are_dimensions = all(isinstance(each, tuple) for each in self.unknowns)
        return are_dimensions and 0 <= self.coefficient <= _LARGEST_COEFFICIENT

    def divided_by(self, other: Factors) -> Factors | None:
        """The quotient, if it is exact for any unknowns."""
        if not other.coefficient or self.coefficient % other.coefficient:
            return None
        quotient = Factors(self.coefficient // other.coefficient, self.unknowns - other.unknowns)
        return quotient if other.unknowns <= self.unknowns else None


def factors_of(*terms: Term) -> Factors:
    """The product of the terms, taken apart as far as the ops that compute them allow."""
    found, pending, steps = Factors(), list(terms), 0
    while pending:
        term, steps = pending.pop(), steps + 1
        if isinstance(term, int):
            found.coefficient *= term
        elif steps < _MOST_STEPS and (parts := _parts_of(term)) is not None:
            pending += parts
        else:
            found.unknowns[term] += 1
    return found


def same_size(a: Term, b: Term) -> bool:
    return a == b or factors_of(a) == factors_of(b)


def _parts_of(term: Value | tuple[Value, int]) -> Iterable[Term] | None:
    if isinstance(term, tuple):
        return _parts_of_dimension(*term)
    if (known := constant_int(term)) is not None:
        return [known]
    if term.type not in (index, i64):
        return None
    match op := term.owner:
        case arith.MulI():
            return op.operands
        case arith.IndexCast() if op.source.type in (index, i64):
            return op.operands
        case tensor.Dim() if isinstance(type := op.source.type, RankedType):
            dim = constant_int(op.operands[1])
            return [(op.source, dim)] if dim is not None and 0 <= dim < type.rank else None
    return None


def _parts_of_dimension(value: Value, dim: int) -> Iterable[Term] | None:
    if (size := value.ranked_type.shape[dim]) != DYNAMIC:
        return [size]
    match op := value.owner:
        case shaped.DestinationStyle():
            return [(op.inits[value.index], dim)]
        case tensor.Empty() | tensor.Splat():
            return [op.sizes[dim]]
        case tensor.ExtractSlice():
            return [op.kept_sizes[dim]]
        case tensor.ExpandShape():
            return [op.output_shape[dim]]
        case tensor.CollapseShape():
            return [(op.source, each) for each in op.groups[dim]]
    return None

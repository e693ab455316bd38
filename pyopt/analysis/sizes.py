"""Where each size of a result comes from, and whether two dynamic sizes are equal.

A product of the sizes of tensors counts elements, so it is taken not to overflow.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from pyopt.dialects import arith, memref, shaped, tensor
from pyopt.dialects.tensor.creation import Sized
from pyopt.ir import DYNAMIC, Mixed, Value
from pyopt.ir.types import RankedType, i64, index
from pyopt.ir.values import constant_int

Term = Mixed | tuple[Value, int]
"""An integer, or a dimension of a tensor."""

_MOST_STEPS = 64  # so that a question costs the same at the end of any chain
_LARGEST_COEFFICIENT = 1 << 32


class SizeFormula(NamedTuple):
    """The product of the terms, or their sum."""

    terms: list[Term]
    is_sum: bool = False


def size_formula(value: Value, dim: int) -> SizeFormula | None:
    """A size of a ranked value, in terms of the operands of its op."""
    if (size := value.ranked_type.shape[dim]) != DYNAMIC:
        return SizeFormula([size])
    match op := value.owner:
        case shaped.DestinationStyle():
            return SizeFormula([(op.tied_init(value), dim)])
        case Sized() | memref.Allocation():
            return SizeFormula([shaped.mixed_sizes(value, op.dynamic_sizes)[dim]])
        case shaped.SliceExtraction():
            return SizeFormula([op.kept_sizes[dim]])
        case shaped.Expand():
            return SizeFormula([op.output_shape[dim]])
        case shaped.Collapse():
            return SizeFormula([(op.source, each) for each in op.groups[dim]])
        case tensor.Pad():
            return SizeFormula([(op.source, dim), op.low[dim], op.high[dim]], is_sum=True)
        case tensor.Concat() if dim == op.dim:
            return SizeFormula([(each, dim) for each in op.inputs], is_sum=True)
        case tensor.Concat():
            return SizeFormula([(op.inputs[0], dim)])
    return None


@dataclass
class Factors:
    """A size as a product of unknowns."""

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
        formula = size_formula(*term)
        return formula.terms if formula and not formula.is_sum else None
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

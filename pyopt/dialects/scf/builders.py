"""Builds an `scf.if`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from pyopt.dialects.scf.conditionals import If
from pyopt.ir import Type, Value

if TYPE_CHECKING:
    from pyopt.rewrite import Builder

Branch = Callable[["Builder"], Sequence[Value]]
"""Emits the ops of one region, and gives what that yields."""


def if_then(builder: Builder, condition: Value) -> Builder:
    """Gives a builder for ops that run only if the condition holds."""
    return builder.before(builder.insert(If.create(condition)).then_yield)


def if_else(
    builder: Builder, condition: Value, types: Sequence[Type], then: Branch, otherwise: Branch
) -> Sequence[Value]:
    """Gives the results, which have these types."""
    op = builder.insert(If.create(condition, types, with_else=True))
    op.then_yield.set_operands(then(builder.before(op.then_yield)))
    op.else_yield.set_operands(otherwise(builder.before(op.else_yield)))
    return op.results

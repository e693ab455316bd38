"""Folds: simplifications that create no op, but find an existing value or a constant."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from pyopt.ir import Attribute, Operation, Type, Value
from pyopt.ir.registry import DIALECTS, make_constant
from pyopt.rewrite.patterns import matched_ops

Folded = Value | Attribute | Sequence[Value | Attribute] | Operation | None
"""What each result becomes; or the op itself, once changed in place; or None for no change."""

Fold = Callable[[Any], Folded]
F = TypeVar("F", bound=Fold)

_FOLDS: list[tuple[Any, Fold]] = []


def fold(function: F) -> F:
    """Registers a fold for the ops named by its parameter's annotation. The first to apply wins."""
    _FOLDS.append((matched_ops(function), function))
    folds_for.cache_clear()
    return function


@cache
def folds_for(kind: type[Operation]) -> list[Fold]:
    if (dialect := DIALECTS.get(kind.dialect)) and dialect.rewrites:
        import_module(dialect.rewrites)
    folds = [function for root, function in _FOLDS if issubclass(kind, root)]
    return [*folds, constants_to_the_right] if kind.is_commutative else folds


def constants_to_the_right(op: Operation) -> Folded:
    """c + x -> x + c, so that no other rule needs both orders."""
    if len(op.operands) == 2 and op.operands[0].constant is None:
        return None
    ordered = sorted(op.operands, key=lambda operand: operand.constant is not None)
    if ordered == op.operands:
        return None
    op.set_operands(ordered)
    return op


def try_fold(op: Operation) -> tuple[str, Sequence[Value | Attribute]] | None:
    """The name of the fold that applied and what it gave, which is empty for a change in place."""
    for function in folds_for(type(op)):
        if (folded := function(op)) is None:
            continue
        if folded is op:
            return function.__name__, ()
        items = [folded] if isinstance(folded, Value | Attribute) else folded
        assert not isinstance(items, Operation)
        # In a graph region or unreachable code, an op may fold to its own result.
        if not any(isinstance(item, Value) and item.owner is op for item in items):
            return function.__name__, items
    return None


def materialize(items: Sequence[Value | Attribute], types: Sequence[Type]) -> list[Value] | None:
    """Values for what a fold gave, with new constants in no block yet. None if one has no op."""
    values = []
    for item, type in zip(items, types, strict=True):
        if isinstance(item, Attribute):
            if (constant := make_constant(item, type)) is None:
                return None
            item = constant.result
        if item.type is not type:
            return None
        values.append(item)
    return values

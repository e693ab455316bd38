"""Folds: simplifications that create no op, but find an existing value or a constant.

A fold edits nothing, so it can also be asked what the op would give for other operands.
"""

from collections.abc import Callable, Sequence
from typing import Any

from pyopt.ir import Attribute, Operation, Value
from pyopt.ir.behaviours import Behaviour
from pyopt.ir.registry import make_constant


class Revised:
    """What a fold gives to keep the op, but with other `operands` or other values of its fields."""

    def __init__(self, operands: Sequence[Value] | None = None, /, **fields: object) -> None:
        self.operands = operands
        self.fields = fields

    def apply(self, op: Operation) -> None:
        if self.operands is not None:
            op.set_operands(self.operands)
        for name, value in self.fields.items():
            setattr(op, name, value)


Folded = Value | Attribute | Sequence[Value | Attribute] | Revised | None
"""What each result becomes, or a revision, or None for no change."""

fold: Behaviour[Callable[[Any], Folded]] = Behaviour("{package}.canonicalize")
"""Registers a fold for the ops named by its parameter's annotation. The first to apply wins."""


def has_folds(kind: type[Operation]) -> bool:
    return kind.is_commutative or bool(fold.all_of(kind))


def constants_to_the_right(op: Operation) -> Folded:
    """c + x -> x + c, so that no other rule needs both orders."""
    if len(op.operands) == 2 and op.operands[0].constant is None:
        return None
    ordered = sorted(op.operands, key=lambda operand: operand.constant is not None)
    return None if ordered == op.operands else Revised(ordered)


def try_fold(op: Operation) -> tuple[str, Sequence[Value | Attribute]] | None:
    """The name of the fold that applied and what it gave, which is empty if it revised the op."""
    folds = fold.all_of(type(op))
    for function in [*folds, constants_to_the_right] if op.is_commutative else folds:
        if (folded := function(op)) is None:
            continue
        if isinstance(folded, Revised):
            folded.apply(op)
            return function.__name__, ()
        if isinstance(folded, Operation):
            raise TypeError(
                f"the fold {function.__name__} gave an op: give its result, or Revised(...)"
            )
        items = [folded] if isinstance(folded, Value | Attribute) else folded
        # In a graph region or unreachable code, an op may fold to its own result.
        if not any(isinstance(item, Value) and item.owner is op for item in items):
            return function.__name__, items
    return None


def fold_fully(op: Operation) -> Sequence[Value | Attribute]:
    """Revise the op for as long as folds do, and give what its results then fold to, if any."""
    while folded := try_fold(op):
        _, items = folded
        if items:
            return items
    return ()


class _Assumed(Value):
    """Stands in for an operand, as the constant that it is supposed to be."""

    __slots__ = ("assumed",)
    assumed: Attribute

    @property
    def constant(self) -> Attribute:
        return self.assumed


def fold_assuming(
    op: Operation, constants: Sequence[Attribute | None], *, revising: bool = True
) -> Sequence[Value | Attribute] | None:
    """What the op's results would be if its operands were these constants, where not None.

    Without `revising`, there is no answer if the op has to be revised before it folds.
    """
    if op.regions or not has_folds(type(op)):
        return None
    operands = list(op.operands)
    for position, constant in enumerate(constants):
        if constant is not None:
            operands[position] = assumed = _Assumed(operands[position].type)
            assumed.assumed = constant
    twin = type(op)(operands, op.result_types, op.all_attributes, location=op.location)
    twin.block = op.block  # a fold may look at the op's surroundings
    if revising:
        items = fold_fully(twin)
    else:
        _, items = try_fold(twin) or ("", ())
    twin.set_operands(())
    return [each.constant if isinstance(each, _Assumed) else each for each in items] or None


def materialize(items: Sequence[Value | Attribute], op: Operation) -> list[Value] | None:
    """Values for what a fold gave, with new constants in no block yet.

    None if it gave nothing, or if no op can give one of its constants.
    """
    if not items:
        return None
    values = []
    for item, type in zip(items, op.result_types, strict=True):
        if isinstance(item, Attribute):
            if (constant := make_constant(item, type, op.dialect)) is None:
                return None
            item = constant.result
        if item.type is not type:
            return None
        values.append(item)
    return values


def new_constants(values: Sequence[Value]) -> list[Operation]:
    """The ops that `materialize` has made for these values, which are still to be inserted."""
    return [value.owner for value in values if value.owner and value.owner.block is None]

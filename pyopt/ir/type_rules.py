"""Traits that tie the types of an op's fields together. They verify, and they infer."""

import sys
from collections.abc import Callable, Iterable, Sequence
from itertools import permutations
from typing import Any

from pyopt.ir.diagnostics import DiagnosticError, quote_all
from pyopt.ir.fields import MixedOperands, OperandGroup, PropertyField, ResultGroup
from pyopt.ir.operation import Operation
from pyopt.ir.schema import Link, TypeRule
from pyopt.ir.types import TensorType, Type, compatible_shapes, element_type, encoding_of


class Repeated(Sequence[Type]):
    """A list for `derived` to give where the count comes from a type, and so may be enormous."""

    def __init__(self, type: Type, count: int) -> None:
        self._type, self._positions = type, range(min(count, sys.maxsize))

    def __len__(self) -> int:
        return len(self._positions)

    def __getitem__(self, position: Any) -> Any:
        self._positions[position]  # raises the IndexError that ends an iteration
        return self._type


def derived(summary: str = "", /, **targets: Callable[..., Any]) -> TypeRule:
    """As in `derived("...", result=lambda source: source.element)`.

    A function's parameters name fields: it gets the types of operands and results, and the values
    of properties and mixed lists. It gives a type, several for a list, or None if there is none.
    A failure reads "failed to verify that <summary>", or without one as `inference_error`.
    """
    links = [
        Link(target, derive.__code__.co_varnames[: derive.__code__.co_argcount], derive)
        for target, derive in targets.items()
    ]

    def check(op: Operation) -> None:
        for link in links:
            if (found := _given(op, link.target)) is None:
                continue
            wanted = link.derive(*(_given(op, name) for name in link.sources))
            found = found if isinstance(found, list) else [found]
            types = [wanted] * len(found) if isinstance(wanted, Type) else wanted or ()
            if len(types) == len(found) and list(types) == found:
                continue
            if summary:
                raise op.error(f"failed to verify that {summary}")
            raise inference_error(op, types)

    return TypeRule(check, lambda schema: links)


def by_default(**targets: Callable[..., Any]) -> TypeRule:
    """As `derived`, but it only infers: other types are allowed, or `verify_self` checks them."""
    return TypeRule(lambda op: None, derived(**targets).links)


def all_types_match(*fields: str, called: Sequence[str] = ()) -> TypeRule:
    """`called` has upstream's names for the fields, if they differ. One may be an attribute."""

    def check(op: Operation) -> None:
        values = (getattr(op, field) for field in fields)
        if len({value.type for value in values if value is not None}) > 1:
            names = ", ".join(called or fields)
            raise op.error(f"failed to verify that all of {{{names}}} have same type")

    return TypeRule(check, lambda schema: _equalities(fields))


def inference_error(op: Operation, inferred: Sequence[Type]) -> DiagnosticError:
    """The two errors for an op whose result types are not those that its operands imply."""
    mismatch = op.error(
        f"inferred type(s) {quote_all(inferred)} are incompatible with "
        f"return type(s) of operation {quote_all(op.result_types)}"
    )
    failure = op.error("failed to infer returned types")
    return DiagnosticError(*mismatch.diagnostics, *failure.diagnostics)


def _given(op: Operation, name: str) -> Any:
    field, value = op.schema.fields[name], getattr(op, name)
    if isinstance(field, (PropertyField, MixedOperands)) or value is None:
        return value
    return [each.type for each in value] if isinstance(value, list | tuple) else value.type


def _equalities(fields: Iterable[str]) -> list[Link]:
    return [Link(target, [source], _type_of, True) for source, target in permutations(fields, 2)]


def _type_of(given: Any) -> Any:
    """The type itself, the first of a list of them, or that of an attribute."""
    if isinstance(given, list | tuple):
        return given[0] if given else None
    return given if isinstance(given, Type) else getattr(given, "type", None)


def _names(*sorts: Sequence[OperandGroup | ResultGroup]) -> list[str]:
    return [group.name for groups in sorts for group in groups]


def _check_one_type(op: Operation) -> None:
    first, *others = dict.fromkeys(op.result_types + op.operand_types)
    for other in others:
        if element_type(other) is not element_type(first) or not compatible_shapes(other, first):
            raise op.error("requires the same type for all operands and results")
        if isinstance(first, TensorType) and first.encoding is not encoding_of(other):
            raise op.error("requires the same encoding for all operands and results")


def _check_one_operand_type(op: Operation) -> None:
    if len(set(op.operand_types)) > 1:
        raise op.error("requires all operands to have the same type")


same_operands_and_result_type = TypeRule(
    _check_one_type, lambda schema: _equalities(_names(schema.operands, schema.results))
)
same_type_operands = TypeRule(
    _check_one_operand_type, lambda schema: _equalities(_names(schema.operands))
)

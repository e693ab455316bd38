"""The pieces that the loops' first lines share."""

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.ir import Mixed, Type, Value
from pyopt.ir.types import index
from pyopt.syntax import Argument, Printer, Reader, ValueRef, rule

Items = Sequence[int | ValueRef]
Bindings = list[tuple[ValueRef, ValueRef]]
"""`(%argument = %initial, ...)`"""


class Space(NamedTuple):
    """The bounds and steps of a loop with several induction variables."""

    lower: Items
    upper: Items
    steps: Items


@rule
def scf_tuple(reader: Reader, items: Items | None) -> Items:
    return items or []


@rule
def scf_bindings(reader: Reader, bindings: Bindings | None) -> Bindings:
    return bindings or []


@rule
def scf_space(reader: Reader, lower: Items, upper: Items, steps: Items) -> Space:
    return Space(lower, upper, steps)


@rule
def scf_normalized_space(reader: Reader, upper: Items) -> Items:
    return upper


def only_refs(reader: Reader, items: Items) -> list[ValueRef]:
    refs = [item for item in items if isinstance(item, ValueRef)]
    if len(refs) != len(items):
        raise reader.error_at(reader.open_ops[-1][1], "expected SSA operand")
    return refs


def name_arguments(
    reader: Reader,
    variables: Items,
    bindings: Bindings,
    types: Sequence[Type] = (),
    variable_type: Type = index,
) -> None:
    """The next region's arguments are the induction variables, and then the bound names."""
    arguments = [Argument(ref, variable_type) for ref in only_refs(reader, variables)]
    arguments += [Argument(ref, type) for (ref, _), type in zip(bindings, types, strict=True)]
    reader.name_arguments(arguments)


def bind(
    reader: Reader, variables: Items, bindings: Bindings, types: Sequence[Type]
) -> list[Value]:
    """As `name_arguments`, and gives the initial values."""
    initial = reader.values([ref for _, ref in bindings], types)
    name_arguments(reader, variables, bindings, types)
    return initial


def print_bindings(p: Printer, arguments: Sequence[Value], initial: Sequence[Value]) -> str:
    pairs = zip(arguments, initial, strict=True)
    return f"({', '.join([f'{p[argument]} = {p[value]}' for argument, value in pairs])})"


def print_space(
    p: Printer, lower: Sequence[Mixed], upper: Sequence[Mixed], steps: Sequence[Mixed]
) -> str:
    return f"= ({p.mixed(lower)}) to ({p.mixed(upper)}) step ({p.mixed(steps)})"

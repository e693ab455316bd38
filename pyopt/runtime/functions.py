"""Which function to run, and what a run of it leaves."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from pyopt.dialects import func
from pyopt.ir import Operation
from pyopt.ir.blocks import children_of
from pyopt.ir.symbols import source_name
from pyopt.runtime.arrays import Array
from pyopt.runtime.errors import BadInput

F = TypeVar("F")


class Outcome(NamedTuple):
    """All that a caller can see of a run."""

    results: list[Array]
    memrefs: dict[int, Array]  # what each memref argument holds at the end, unless it was freed
    printed: Mapping[str, Array] = {}  # the numbers of each kind, if the console kept them


def functions_in(root: Operation) -> dict[str, func.Func]:
    return callables_in(root, (func.Func,))


def callables_in(root: Operation, kinds: tuple[type[Any], ...]) -> dict[str, Any]:
    """Those of these kinds that have a body, by name. One in a nested module is `module::name`."""
    if isinstance(root, kinds):
        return {source_name(root) or "": root} if root.regions[0].blocks else {}
    found = {}
    for op in children_of(root):
        prefix = "" if isinstance(op, kinds) or not (name := source_name(op)) else f"{name}::"
        for inner, function in callables_in(op, kinds).items():
            key = prefix + inner
            while key in found:  # modules need not have names
                key += "'"
            found[key] = function
    return found


def choose_function(functions: Mapping[str, F], name: str | None) -> F:
    """Without a name: `main`, or else the only one."""
    if name is None and len(functions) == 1:
        return next(iter(functions.values()))
    wanted = "main" if name is None else name.removeprefix("@")
    if wanted in functions:
        return functions[wanted]
    others = ", ".join(f"@{each}" for each in functions)
    hint = f"choose one of {others}" if others else "no function has a body"
    raise BadInput(f"there is no function @{wanted} to run: {hint}")

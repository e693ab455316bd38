"""Which ops and dialects exist. A dialect is imported when one of its names first occurs."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from pyopt.ir.attributes import Attribute
from pyopt.ir.types import Type

if TYPE_CHECKING:
    from pyopt.ir.operation import Operation


class Dialect:
    """Creating one registers it.

    `module` defines its ops and `rewrites` its folds and canonical patterns; either may be absent.
    A dialect that is not `complete` has more ops than it defines, and those pass through as opaque.
    `constant` names its op that can turn a folded attribute back into a value.
    """

    def __init__(
        self,
        name: str,
        module: str = "",
        *,
        rewrites: str = "",
        complete: bool = False,
        constant: str = "",
    ) -> None:
        self.name = name
        self.module = module
        self.rewrites = rewrites
        self.complete = complete
        self.constant = constant
        DIALECTS[name] = self

    def load(self) -> None:
        if self.module:
            import_module(self.module)


DIALECTS: dict[str, Dialect] = {}
DEFERRED_SEARCHES: list[Callable[[], None]] = []
_OPS: dict[str, type[Operation]] = {}


def register_op(definition: type[Operation]) -> None:
    if definition.dialect not in DIALECTS:
        Dialect(definition.dialect, complete=True)
    _OPS[definition.name] = definition


def load_dialect(name: str) -> Dialect | None:
    if dialect := DIALECTS.get(name):
        dialect.load()
    return dialect


def find_op(name: str) -> type[Operation] | None:
    if name not in _OPS and not load_dialect(name.partition(".")[0]):
        discover()
    return _OPS.get(name)


def all_ops() -> dict[str, type[Operation]]:
    """Every definition by name. This loads every dialect."""
    for dialect in list(DIALECTS.values()):
        dialect.load()
    return dict(sorted(_OPS.items()))


def make_constant(value: Attribute, type: Type) -> Operation | None:
    """An op that gives the value, from the first dialect that has one."""
    for dialect in list(DIALECTS.values()):
        definition = find_op(dialect.constant) if dialect.constant else None
        if definition and (op := definition.materialize(value, type)):
            return op
    return None


def discover() -> None:
    """A name is unknown, so now the slow searches for more definitions are worth their time."""
    while DEFERRED_SEARCHES:
        DEFERRED_SEARCHES.pop()()

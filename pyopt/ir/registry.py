"""Which ops and dialects exist. A dialect is imported when one of its names first occurs."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from pyopt.ir.attributes import Attribute
from pyopt.ir.types import Type

if TYPE_CHECKING:
    from pyopt.ir.operation import Operation


class Dialect:
    """Creating one registers it.

    `module` defines its ops, types and attributes. A dialect that is not `complete` has more than
    it defines, and those pass through as opaque. `constant` names its op that can turn a folded
    attribute back into a value. A rare dialect with many forms has its `grammar_on_demand`.
    """

    def __init__(
        self,
        name: str,
        module: str = "",
        *,
        complete: bool = False,
        constant: str = "",
        grammar_on_demand: bool = False,
    ) -> None:
        self.name = name
        self.module = module
        self.complete = complete
        self.constant = constant
        self.grammar_on_demand = grammar_on_demand
        DIALECTS[name] = self

    def load(self) -> None:
        if self.module:
            import_module(self.module)


DIALECTS: dict[str, Dialect] = {}
DEFERRED_SEARCHES: list[Callable[[], None]] = []  # see `discover`
_OPS: dict[str, type[Operation]] = {}
_SYMBOLS: dict[str, Any] = {}  # types and attributes, as "!poly.poly" and "#poly.ring"


def register_op(definition: type[Operation]) -> None:
    dialect = _register(_OPS, definition.name, definition)
    if not dialect.module and not dialect.constant and "materialize" in vars(definition):
        dialect.constant = definition.name


def register_symbol(name: str, definition: type) -> None:
    _register(_SYMBOLS, name, definition)


def _register(table: dict[str, Any], name: str, definition: type) -> Dialect:
    prefix = name.lstrip("!#").partition(".")[0]
    dialect = DIALECTS.get(prefix) or Dialect(prefix, complete=True)
    if not definition.__module__.startswith(dialect.module):
        dialect.load()  # or its own names would look free
    if name in table and table[name].__module__ != definition.__module__:
        raise TypeError(f"'{name}' is already defined in {table[name].__module__}")
    table[name] = definition
    return dialect


def load_dialect(name: str) -> Dialect | None:
    if dialect := DIALECTS.get(name):
        dialect.load()
    return dialect


def find_op(name: str) -> type[Operation] | None:
    if name not in _OPS and not load_dialect(name.partition(".")[0]):
        discover()
    return _OPS.get(name)


def find_symbol(name: str) -> Any:
    if name not in _SYMBOLS and not load_dialect(name[1:].partition(".")[0]):
        discover()
    return _SYMBOLS.get(name)


def declares_symbols(prefix: str) -> bool:
    """Whether a dialect defines any type (`!poly`), or any attribute (`#poly`)."""
    return any(name.startswith(f"{prefix}.") for name in _SYMBOLS)


def definitions_in(dialect: str) -> dict[str, Any]:
    """Its ops, types and attributes by name."""
    load_dialect(dialect)
    every = sorted((_OPS | _SYMBOLS).items())
    return {name: each for name, each in every if name.lstrip("!#").startswith(f"{dialect}.")}


def defined_ops() -> list[type[Operation]]:
    """Those of the dialects that have been loaded."""
    return list(_OPS.values())


def all_ops() -> dict[str, type[Operation]]:
    """Every definition by name. This loads every dialect."""
    for dialect in list(DIALECTS.values()):
        dialect.load()
    return dict(sorted(_OPS.items()))


def make_constant(value: Attribute, type: Type, preferred: str = "") -> Operation | None:
    """An op that gives the value: the preferred dialect's, or else that of the first that can."""
    for dialect in filter(None, [DIALECTS.get(preferred), *DIALECTS.values()]):
        definition = find_op(dialect.constant) if dialect.constant else None
        if definition and (op := definition.materialize(value, type)):
            return op
    return None


def discover() -> None:
    """Run the slow searches for more definitions, such as plugins. Called for an unknown name."""
    while DEFERRED_SEARCHES:
        DEFERRED_SEARCHES.pop()()

"""The one way to attach behaviour to ops from outside: folds, meanings, lowerings and the like."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Generic, TypeVar

from pyopt.ir.operation import Operation
from pyopt.ir.registry import DIALECTS

T = TypeVar("T")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])


class Behaviour(Generic[T]):
    """What ops do in one respect. An entry is for an op, a family, or a union of them.

    `home` names the module with the entries of pyopt's own ops. If it exists, it is imported when
    such an op is first asked about. In it, `{dialect}` is the op's dialect, `{package}` the
    dialect's package, and `{module}` the last name of the module that defines the op.
    """

    def __init__(self, home: str = "") -> None:
        self._home = home
        self._entries: list[tuple[type[Operation], T]] = []
        self._all: dict[type[Operation], list[T]] = {}
        self._nearest: dict[type[Operation], T | None] = {}
        self._visited: set[str] = set()  # modules that define ops

    def __call__(self, function: F) -> F:
        """Decorator for a function whose first parameter's annotation names the ops."""
        entry: Any = function
        self.define(matched_ops(function), entry)
        return function

    def define(self, kinds: Any, entry: T) -> None:
        for kind in getattr(kinds, "__args__", (kinds,)):
            self._load(kind)  # so that the order of entries does not depend on when that happens
            self._entries.append((kind, entry))
        self._all.clear()
        self._nearest.clear()

    def of(self, kind: type[Operation]) -> T | None:
        """The entry for the op's nearest base class that has one; of several, the latest."""
        if kind not in self._nearest:
            self._load(kind)
            entries = dict(self._entries)
            self._nearest[kind] = next((entries[b] for b in kind.__mro__ if b in entries), None)
        return self._nearest[kind]

    def ask(self: "Behaviour[Callable[..., R]]", op: Operation, *arguments: Any) -> R | None:
        """What the function that `of` finds says about the op. None if there is no function."""
        function = self.of(type(op))
        return function(op, *arguments) if function else None

    def all_of(self, kind: type[Operation]) -> list[T]:
        """Every entry for the op, in the order in which they were defined."""
        if kind not in self._all:
            self._all[kind] = self._gather(kind)
        return self._all[kind]

    def _gather(self, kind: type[Operation]) -> list[T]:
        self._load(kind)
        matching = {id(entry): entry for root, entry in self._entries if issubclass(kind, root)}
        return list(matching.values())

    def _load(self, kind: type[Operation]) -> None:
        """An op may belong to another dialect's family, so each base class has its say."""
        for base in reversed(kind.__mro__ if self._home else ()):
            if base.__module__ not in self._visited:
                self._load_for(base.__module__)
                self._visited.add(base.__module__)

    def _load_for(self, definer: str) -> None:
        for dialect in list(DIALECTS.values()):
            if dialect.module and definer.startswith(f"{dialect.module}."):
                module = definer.rpartition(".")[2]
                home = self._home.format(
                    dialect=dialect.name, package=dialect.module, module=module
                )
                if home in sys.modules or find_spec(home):
                    import_module(home)


def matched_ops(function: Callable[..., Any]) -> Any:
    """The annotation of the first parameter: an op class, a family, or a union of them."""
    parameter = function.__code__.co_varnames[0]
    if parameter not in function.__annotations__:
        raise TypeError(f"annotate '{parameter}' of {function.__name__} with the op to match")
    annotation = function.__annotations__[parameter]
    return eval(annotation, function.__globals__) if isinstance(annotation, str) else annotation

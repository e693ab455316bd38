"""What a pass is: a name, a summary, typed options and a `run` method."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module
from types import UnionType
from typing import Any, ClassVar, NamedTuple, TypeVar, get_args, get_type_hints

from pyopt.ir import Operation
from pyopt.ir.registry import discover
from pyopt.passes import catalog

T = TypeVar("T")

_PASSES: dict[str, type[Pass]] = {}


class Option(NamedTuple):
    default: Any
    help: str
    type: Any = None  # bool, int, float, str, a Literal of strings, or a tuple of one of these


def option(default: T, help: str) -> T:
    """Declares an option, as in `max_iterations: int = option(10, "...")`."""
    return Option(default, help)  # type: ignore[return-value]


class Pass:
    """Subclass it as `class MyPass(Pass, name="my-pass")`, with a summary for a docstring."""

    name: ClassVar[str]
    options: ClassVar[Mapping[str, Option]] = {}  # by their names on the command line
    anchor: ClassVar[str] = ""  # the one kind of op that it runs on, such as "func.func"
    display_name: ClassVar[str]  # in IR dumps and timings; by default the class's name
    is_followed_by_verifier = True
    only_for_dialect = ""  # if a recipe sets it, the pass is skipped where no op is of this dialect

    def __init_subclass__(cls, name: str = "") -> None:
        if not name:  # a base for other passes
            return
        owner = _PASSES[name].__module__ if name in _PASSES else _catalog().get(name)
        if owner not in (None, cls.__module__):
            raise TypeError(f"a pass named '{name}' is already defined in {owner}")
        cls.name = name
        cls.display_name = vars(cls).get("display_name", cls.__name__)
        declared = {key: value for key, value in vars(cls).items() if isinstance(value, Option)}
        types = get_type_hints(cls) if declared else {}
        cls.options = options = dict(cls.options)
        for key, each in declared.items():
            kind = types.get(key, type(each.default))
            if isinstance(kind, UnionType):  # `T | None`, where None means that it was not given
                kind = get_args(kind)[0]
            options[key.replace("_", "-")] = each._replace(type=kind)
            setattr(cls, key, each.default)
        _PASSES[name] = cls

    def __init__(self, **options: object) -> None:
        for key, value in options.items():
            if key.replace("_", "-") not in self.options:
                raise TypeError(f"{self.name} has no option '{key}'")
            setattr(self, key.replace("-", "_"), value)

    def run(self, root: Operation) -> None:
        """Change the ops inside `root`. Raise `DiagnosticError` to fail."""
        raise NotImplementedError(f"{type(self).__name__} must define run(self, root)")

    def option_values(self) -> dict[str, Any]:
        """By the names of their fields."""
        fields = (flag.replace("-", "_") for flag in self.options)
        return {field: getattr(self, field) for field in fields}

    @classmethod
    def summary(cls) -> str:
        return (cls.__doc__ or "").strip().partition("\n")[0]


class Recipe(Pass, name=""):
    """A flag that stands for other passes. A pipeline holds those in its place."""

    verifies_each: ClassVar[bool] = True  # or else only after the last, which is much quicker
    only_for_dialects: ClassVar[Mapping[str, str]] = {}  # by the names of some of its passes

    def passes(self) -> Iterable[str]:
        """Each as `name` or `name=options`, the way that it is written as a flag."""
        raise NotImplementedError(f"{type(self).__name__} must define passes(self)")


@cache
def _catalog() -> dict[str, str]:
    """The module of each built-in pass."""
    return {
        stem.replace("_", "-"): f"{catalog.__name__}.{topic}.{stem}"
        for topic in catalog.TOPICS
        for entry in os.listdir(os.path.join(catalog.__path__[0], topic))
        if (stem := entry.removesuffix(".py"))[0].islower()
    }


def find_pass(name: str) -> type[Pass] | None:
    """A built-in pass is imported only now."""
    if name in _catalog():
        import_module(_catalog()[name])
    elif name not in _PASSES:
        discover()
    return _PASSES.get(name)


def pass_names() -> list[str]:
    discover()
    return sorted({*_catalog(), *_PASSES})


def all_passes() -> dict[str, type[Pass]]:
    return {name: found for name in pass_names() if (found := find_pass(name))}


def passes_by_topic() -> dict[str, list[type[Pass]]]:
    """Under their headings. Those of plugins come last."""
    headings = {
        f"{catalog.__name__}.{topic}.": import_module(f"{catalog.__name__}.{topic}").__doc__ or ""
        for topic in catalog.TOPICS
    }
    topics: dict[str, list[type[Pass]]] = {each: [] for each in (*headings.values(), "Plugins")}
    for each in all_passes().values():
        found = (text for prefix, text in headings.items() if each.__module__.startswith(prefix))
        topics[next(found, "Plugins")].append(each)
    return {heading: passes for heading, passes in topics.items() if passes}

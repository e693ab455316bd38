"""What a pass is: a name, a summary, typed options and a `run` method."""

from __future__ import annotations

import pkgutil
from collections.abc import Mapping
from importlib import import_module
from typing import Any, ClassVar, NamedTuple, TypeVar, get_type_hints

from pyopt.ir import Operation
from pyopt.passes import catalog

T = TypeVar("T")

_PASSES: dict[str, type[Pass]] = {}


class Option(NamedTuple):
    default: Any
    help: str
    type: Any = None  # bool, int, str, a Literal of strings, or a tuple of int or str


def option(default: T, help: str) -> T:
    """Declares an option, as in `max_iterations: int = option(10, "...")`."""
    return Option(default, help)  # type: ignore[return-value]


class Pass:
    """Subclass it as `class MyPass(Pass, name="my-pass")`, with a summary for a docstring."""

    name: ClassVar[str]
    options: ClassVar[Mapping[str, Option]] = {}  # by their names on the command line
    anchor: ClassVar[str] = ""  # the one kind of op that it runs on, such as "func.func"
    display_name: ClassVar[
        str
    ]  # in IR dumps and timings; the class's name unless it says otherwise

    def __init_subclass__(cls, name: str) -> None:
        cls.name = name
        cls.display_name = vars(cls).get("display_name", cls.__name__)
        declared = {key: value for key, value in vars(cls).items() if isinstance(value, Option)}
        types = get_type_hints(cls) if declared else {}
        own = {
            key.replace("_", "-"): each._replace(type=types[key]) for key, each in declared.items()
        }
        cls.options = {**cls.options, **own}
        for key, each in declared.items():
            setattr(cls, key, each.default)
        _PASSES[name] = cls

    def __init__(self, **options: object) -> None:
        for key, value in options.items():
            if key.replace("_", "-") not in self.options:
                raise TypeError(f"{self.name} has no option '{key}'")
            setattr(self, key, value)

    def run(self, root: Operation) -> None:
        """Change the ops inside `root`. Raise `DiagnosticError` to fail."""
        raise NotImplementedError

    @classmethod
    def summary(cls) -> str:
        return (cls.__doc__ or "").strip().partition("\n")[0]


def _built_in_modules() -> dict[str, str]:
    modules = pkgutil.iter_modules(catalog.__path__)
    return {each.name.replace("_", "-"): f"{catalog.__name__}.{each.name}" for each in modules}


def find_pass(name: str) -> type[Pass] | None:
    """The pass `--a-b` lives in `catalog/a_b`, which is imported only now."""
    if name not in _PASSES and (module := _built_in_modules().get(name)):
        import_module(module)
    return _PASSES.get(name)


def all_passes() -> dict[str, type[Pass]]:
    for module in _built_in_modules().values():
        import_module(module)
    return dict(sorted(_PASSES.items()))

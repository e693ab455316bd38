"""What compiled code is linked with, other than the C library. It never calls back into Python.

The `.ll` files are its source. The modules here rewrite a program's IR so that it calls them.
"""

import re
from functools import cache
from importlib.resources import files

PREFIX = "pyopt."
"""Of the library's own names, which `header` declares."""

_PARTS = "calls", "allocation", "copying", "printing", "builtins", "workers", "teams"


def source() -> str:
    return "\n".join(map(_read, _PARTS))


def source_for_objects() -> str:
    """With the part that stands in for Python.

    Linux has all that the library may do without, but a static link would leave that out.
    """
    return source().replace("extern_weak ", "") + _read("objects")


@cache
def exports() -> list[str]:
    return re.findall(r"^define (?!internal)[^@]*@([\w.]+)", source(), re.MULTILINE)


@cache
def header() -> str:
    """What every module of a program starts with."""
    return _read("header")


def _read(name: str) -> str:
    return files(__name__).joinpath(f"{name}.ll").read_text()

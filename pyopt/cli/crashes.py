"""A few lines about an exception that nobody expected, in place of its traceback."""

import os
import sysconfig
import traceback
from pathlib import Path

import pyopt
from pyopt.ir.diagnostics import abridged
from pyopt.passes.plugins import PluginError

_PACKAGE = str(Path(pyopt.__file__).parent) + os.sep


def describe_crash(program: str, crash: BaseException) -> str:
    if os.environ.get("PYOPT_TRACEBACK", "") not in ("", "0"):
        return "".join(traceback.format_exception(crash)).rstrip()
    if isinstance(crash, MemoryError):
        return "\n  ".join([f"{program}: error: out of memory", *getattr(crash, "__notes__", ())])
    if isinstance(crash, PluginError) and crash.__cause__:
        headline, crash = str(crash), crash.__cause__
    else:
        headline = "internal error"
    lines = [
        f"{program}: {headline}: {type(crash).__name__}: {abridged(str(crash))}",
        *getattr(crash, "__notes__", ()),
        *_origin(crash),
        "set PYOPT_TRACEBACK=1 to see the traceback",
    ]
    return "\n  ".join(lines)


def _origin(crash: BaseException) -> list[str]:
    """The line to look at first: the last one in the user's own code, or else in pyopt's."""
    frames = [f for f in traceback.extract_tb(crash.__traceback__) if not _is_python(f.filename)]
    foreign = [frame for frame in frames if not frame.filename.startswith(_PACKAGE)]
    return [f"at {f.filename}:{f.lineno}: {f.line}" for f in (foreign or frames)[-1:]]


def _is_python(file: str) -> bool:
    in_library = file.startswith(sysconfig.get_path("stdlib")) and "site-packages" not in file
    return in_library or file.startswith("<") or f"{os.sep}lark{os.sep}" in file

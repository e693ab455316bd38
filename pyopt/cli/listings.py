"""What pyopt says about itself: `--help`, `--list-passes`, `--show-dialects` and `--version`."""

import shutil
import textwrap
from collections.abc import Iterator

from pyopt import __version__
from pyopt.cli import terminal
from pyopt.cli.files import write_stdout
from pyopt.cli.flags import GROUPS, Settings
from pyopt.ir.registry import DIALECTS, discover
from pyopt.passes import Pass
from pyopt.passes.base import all_passes, find_pass, passes_by_topic
from pyopt.passes.options import describe_type, spell_value

_INTRODUCTION = """\
Reads MLIR from FILE or standard input, runs passes on it in the order of their flags, and prints
the result. One dash is as good as two, and @FILE stands for the arguments in that file."""

_EXAMPLES = {
    "pyopt model.mlir --convert-conv2d-to-img2col -o out.mlir": "Turn convolutions into matmuls",
    "pyopt model.mlir --linalg-fuse-elementwise-ops --explain": "Fuse, and learn what did not",
    "pyopt model.mlir --canonicalize='max-iterations=1' --diff": "See what one sweep changes",
    "pyopt model.mlir -p 'builtin.module(func.func(cse))'": "Run a pass on each function",
    "pyopt test.mlir --split-input-file --verify-diagnostics": "Check a file of error tests",
    "pyopt --canonicalize --help": "Show one pass's options",
}
_COLUMN = 36
_WIDEST = 120


def show_listing(settings: Settings) -> None:
    if settings.help:
        named = [found for name, _ in settings.passes if (found := find_pass(name))]
        lines = _passes({"": named}) if named else _help()
    elif settings.list_passes:
        lines = _pass_list()
    elif settings.show_dialects:
        discover()
        lines = iter([f"Available Dialects: {','.join(sorted(DIALECTS))}"])
    else:
        lines = iter([f"pyopt {__version__} (compatible with mlir-opt 22)"])
    write_stdout([f"{line}\n".encode() for line in lines])


def _help() -> Iterator[str]:
    yield f"{_paint('Usage:', 'bold')} pyopt [FILE] [FLAGS]\n"
    yield from textwrap.wrap(_INTRODUCTION, _width())
    yield _paint("\nExamples:", "bold")
    for command, purpose in _EXAMPLES.items():
        yield f"  {_paint('# ' + purpose, 'dim')}\n  {command}"
    yield ""
    yield from _passes(passes_by_topic())
    for group, flags in GROUPS.items():
        yield _paint(f"\n{group}:", "bold")
        for flag in flags:
            default = " (default: true)" if flag.default == "true" else ""
            yield _entry(flag.usage, f"{flag.help}{default}")


def _passes(topics: dict[str, list[type[Pass]]]) -> Iterator[str]:
    yield _paint("Passes, with their options (as in --pass='a=1 b=2,3'):", "bold")
    for heading, passes in topics.items():
        if heading:
            yield _paint(f"\n {heading}", "bold")
        for each in passes:
            yield _entry(f"--{each.name}", each.summary())
            for usage, text in _options(each):
                yield _entry(f"    {usage}", text, "green")


def _pass_list() -> Iterator[str]:
    """In upstream's layout, for scripts."""
    yield "Passes:"
    for name, each in all_passes().items():
        yield f"  --{name:<53} -   {each.summary()}"
        yield from (f"    --{usage:<51} - {text}" for usage, text in _options(each))


def _options(definition: type[Pass]) -> Iterator[tuple[str, str]]:
    for name, each in sorted(definition.options.items()):
        usage = name if each.type is bool else f"{name}={describe_type(each.type)}"
        default = f" (default: {spell_value(each.default)})" if each.default else ""
        yield usage, each.help + default


def _entry(usage: str, text: str, style: str = "cyan") -> str:
    margin = " " * _COLUMN
    gap = margin[len(usage) + 2 :] if len(usage) + 4 <= _COLUMN else f"\n{margin}"
    body = f"\n{margin}".join(textwrap.wrap(text, _width() - _COLUMN, break_on_hyphens=False))
    return f"  {_paint(usage, style)}{gap}{body}".rstrip()


def _width() -> int:
    return min(max(shutil.get_terminal_size((100, 0)).columns, 2 * _COLUMN), _WIDEST)


def _paint(text: str, style: str) -> str:
    return terminal.paint(text, style, terminal.STDOUT)

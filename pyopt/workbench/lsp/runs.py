"""What a test's RUN lines ask of pyopt. They are only read: no shell ever sees them."""

import os
import re
import shlex
from collections.abc import Collection, Iterator
from itertools import groupby
from typing import NamedTuple

from pyopt.ir import Operation
from pyopt.ir.source import Source
from pyopt.syntax.parser import parse_source
from pyopt.syntax.splitting import DEFAULT_MARKER, split

_DIRECTIVE = re.compile(rb"(RUN:|DEFINE:)((?:.*\\\s*\n.*?\1)*.*)")
_BREAK = re.compile(r"\\\s*\n.*?(?:RUN|DEFINE):")
_LONGEST_COMMAND = 20_000  # definitions that use each other could make one enormous
_TOOL = re.compile(r"(?:.*[/-])?(?:py)?opt(?:-\d+)?")


class Run(NamedTuple):
    """One command that reads the test, and those like it that its output is piped through."""

    offset: int
    flags: dict[str, str]  # the driver's own, of which only a few are heeded
    passes: list[tuple[str, str]]  # names with options, or no name with a pipeline's text
    must_fail: bool = False

    @property
    def title(self) -> str:
        return ", ".join(name or pipeline for name, pipeline in self.passes) or "no passes"

    def has(self, flag: str, default: str = "false") -> bool:
        return self.flags.get(flag, default) not in ("false", "0")

    def chunks(self, source: Source) -> list[range]:
        marker = self.flags.get("split-input-file")
        marker = "" if marker is None else marker or DEFAULT_MARKER
        return [range(*chunk) for chunk in split(source, marker, lambda near_miss: None)]

    def parse(self, source: Source, chunk: range) -> Operation:
        return parse_source(
            source,
            chunk.start,
            chunk.stop,
            allow_unregistered=self.has("allow-unregistered-dialect"),
            implicit_module=not self.has("no-implicit-module"),
        )


def plain_run(source: Source) -> Run:
    """How a text without RUN lines is read. A longer row of dashes is just a comment."""
    splits = {} if f"{DEFAULT_MARKER}-".encode() in source.text else {"split-input-file": ""}
    return Run(0, {"allow-unregistered-dialect": ""} | splits, [])


def find_runs(source: Source, driver_flags: Collection[str]) -> Iterator[Run]:
    folder = os.path.dirname(source.name)
    for offset, line in _run_lines(source):
        run = None
        for separator, words in _commands(line):
            tool, *rest = words[1:] if words[0] == "not" and words[1:] else words
            if run and not (separator == "|" and _TOOL.fullmatch(tool) and not run.must_fail):
                yield run
                run = None
            if not run and _TOOL.fullmatch(tool) and "%s" in rest:
                run = Run(offset, {}, [], must_fail=words[0] == "not")
            if run:
                _take_flags(run, (word.replace("%S", folder) for word in rest), driver_flags)
        if run:
            yield run


def _run_lines(source: Source) -> Iterator[tuple[int, str]]:
    """Each with its offset, its continuations, and what DEFINE and REDEFINE lines substitute."""
    defined: dict[str, str] = {}
    for directive in _DIRECTIVE.finditer(source.text):
        line = _BREAK.sub(" ", directive[2].decode(errors="replace"))
        if directive[1] == b"DEFINE:":
            name, _, value = line.partition("=")
            defined[name.strip()] = value.strip()
            continue
        for name, value in reversed(defined.items()):
            line = line.replace(name, value)[:_LONGEST_COMMAND] if name.startswith("%{") else line
        yield directive.start(), line


def _commands(line: str) -> Iterator[tuple[str, list[str]]]:
    """The words of each, with the operator that comes before it."""
    lexer = shlex.shlex(line, posix=True, punctuation_chars="|&;")
    lexer.whitespace_split, lexer.commenters, separator = True, "", ""
    try:
        words = list(lexer)
    except ValueError:  # a quote is still open
        return
    for is_operator, group in groupby(words, ("|", "||", "&&", ";").__contains__):
        if is_operator:
            separator = next(group)
        else:
            yield separator, list(group)


def _take_flags(run: Run, words: Iterator[str], driver_flags: Collection[str]) -> None:
    for word in words:
        name, equals, value = word.lstrip("-").partition("=")
        if not word.startswith("-") or not name:
            continue
        if name in ("p", "pass-pipeline"):
            run.passes.append(("", value if equals else next(words, "")))
        elif name in driver_flags:
            run.flags[name] = value
        else:
            run.passes.append((name, value))

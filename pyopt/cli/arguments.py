"""Reads a command line by LLVM's conventions, where `-a` is `--a` and every pass is a flag."""

import os
import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path

from pyopt.cli import terminal
from pyopt.cli.flags import COMMAND, FLAGS, Settings
from pyopt.cli.plugins import load_plugins
from pyopt.cli.process import CommandError
from pyopt.passes.base import find_pass, pass_names
from pyopt.passes.options import not_implemented


def parse_arguments(words: Iterable[str]) -> Settings:
    """Also loads the plugins, since their passes are flags too."""
    flags, others, files = _sort_words(_expand_files(words))
    settings = Settings(**COMMAND.make_context("pyopt", flags).params)
    if settings.emit_bytecode:
        raise CommandError("there is no bytecode: pipe the text into `mlir-opt --emit-bytecode`")
    terminal.colour_choice.set(settings.color)
    load_plugins(settings.load_pass_plugin)
    settings.passes = [_pass_flag(word) for word in others]
    if len(files) > 1:
        raise CommandError(
            "Too many positional arguments specified!\n"
            f"There can be one input file, but these are not flags: {shlex.join(files)}"
        )
    settings.input = files[0] if files else "-"
    return settings


def _expand_files(words: Iterable[str], open_files: tuple[Path, ...] = ()) -> Iterator[str]:
    """`@file` stands for the words in that file."""
    for word in words:
        if not word.startswith("@") or not os.path.exists(word[1:]):
            yield word
            continue
        path = Path(word[1:]).resolve()
        if path in open_files:
            raise CommandError(f"recursive expansion of '{word}'")
        try:
            inner = split_words(Path(word[1:]).read_text("utf-8-sig"))
        except (OSError, ValueError) as error:
            raise CommandError(f"cannot read the arguments in '{word}': {error}") from None
        yield from _expand_files(inner, (*open_files, path))


def split_words(text: str, is_windows: bool = os.name == "nt") -> list[str]:
    """As a shell would. On Windows, a backslash belongs to a path."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.escape = "" if is_windows else "\\"
    return list(lexer)


def _sort_words(words: Iterator[str]) -> tuple[list[str], list[str], list[str]]:
    """The driver's flags, each as `--name=value` for click; the other flags; and the files."""
    flags: list[str] = []
    others: list[str] = []
    files: list[str] = []
    for word in words:
        name, equals, value = _without_dashes(word).partition("=")
        if word == "--":
            files += words
        elif word == "-" or not word.startswith("-"):
            files.append(word)
        elif flag := FLAGS.get(name):
            given = next(words, None) if flag.needs_value and not equals else value
            if given is None:
                raise CommandError(f"for the {word} option: requires a value!")
            flags.append(f"{flag.opts[-1]}={given}")
        else:
            others.append(word)
    return flags, others, files


def _pass_flag(word: str) -> tuple[str, str]:
    name, _, options = _without_dashes(word).partition("=")
    if find_pass(name):
        return name, options
    if reason := not_implemented(name):
        raise CommandError(f"Unknown command line argument '{word}': {reason}")
    from difflib import get_close_matches

    known = [*FLAGS, *pass_names()]
    guesses = [each for each in known if each.startswith(name)] or get_close_matches(name, known)
    hint = f"\nDid you mean '--{guesses[0]}'?" if guesses else ""
    raise CommandError(f"Unknown command line argument '{word}'.  Try: 'pyopt --help'{hint}")


def _without_dashes(word: str) -> str:
    return word.removeprefix("-").removeprefix("-")

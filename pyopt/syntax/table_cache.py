"""Keeps Lark's LALR table between runs, since building it takes seconds.

Lark's own cache writes in place, unchecked, and takes several times as long to load. This one
may be missing, read-only, damaged or written by several runs at once, which costs only time.
"""

import io
import os
import pickle
import re
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import lark
import platformdirs
from lark.parser_frontends import ParsingFrontend
from lark.parsers.lalr_analysis import Reduce, Shift

from pyopt.syntax.productions import Production

_SINGLETONS = (Shift, Reduce, re)  # what the table refers to, and must not get a copy of
_CHECKSUM_SIZE = 4


class _Pickler(pickle.Pickler):
    def persistent_id(self, item: object) -> int | None:
        return next((i for i, singleton in enumerate(_SINGLETONS) if item is singleton), None)


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, number: int) -> object:
        return _SINGLETONS[number]


def cached_parser(recipe: bytes, build: Callable[[], lark.Lark]) -> ParsingFrontend:
    """What `build` gives, less lexer and callbacks. The recipe is all that it depends on."""
    folder = platformdirs.user_cache_path("pyopt", appauthor=False)
    key = f"{_checksum(recipe).hex()}-{lark.__version__}-{sys.implementation.cache_tag}"
    file = folder / f"table-{key}.pickle"
    with suppress(OSError):
        content = file.read_bytes()
        checksum, pickled = content[:_CHECKSUM_SIZE], content[_CHECKSUM_SIZE:]
        if pickled and checksum == _checksum(pickled):
            loaded: ParsingFrontend = _Unpickler(io.BytesIO(pickled)).load()
            return loaded
    parser = build().parser
    parser.parser_conf.callbacks.clear()
    del parser.lexer
    _streamline(parser)
    with suppress(OSError):
        _store(file, parser)
    return parser


def _streamline(parser: Any) -> None:
    """Put productions in place of rules. Most entries repeat, and a pickle holds an object once."""
    productions = {rule: Production(rule) for rule in parser.parser_conf.rules}
    parser.parser_conf.rules = list(productions.values())
    actions: dict[tuple[object, object], Any] = {}
    states = parser.parser.parser.parse_table.states
    for state, row in states.items():
        states[state] = {
            sys.intern(f"{symbol}"): actions.setdefault(
                (action, target), (action, productions.get(target, target))
            )
            for symbol, (action, target) in row.items()
        }


def _store(file: Path, parser: ParsingFrontend) -> None:
    buffer = io.BytesIO()
    _Pickler(buffer, pickle.HIGHEST_PROTOCOL).dump(parser)
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = file.with_suffix(f".{os.getpid()}")
    try:
        draft.write_bytes(_checksum(buffer.getvalue()) + buffer.getvalue())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECKSUM_SIZE)

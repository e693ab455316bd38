"""Keeps Lark's LALR table between runs, since building it takes seconds.

Lark's own cache writes in place, unchecked, and takes several times as long to load. This one
may be missing, read-only, damaged or written by several runs at once, which costs only time.
"""

import os
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs

_CHECKSUM_SIZE = 4


def cached_table(recipe: bytes, build: Callable[[], bytes]) -> bytes:
    """What `build` gives. The recipe is all that it depends on."""
    folder = platformdirs.user_cache_path("pyopt", appauthor=False)
    file = folder / f"table-{_checksum(recipe).hex()}-{sys.implementation.cache_tag}.pickle"
    with suppress(OSError):
        content = file.read_bytes()
        checksum, table = content[:_CHECKSUM_SIZE], content[_CHECKSUM_SIZE:]
        if table and checksum == _checksum(table):
            return table
    table = build()
    with suppress(OSError):
        _store(file, table)
    return table


def _store(file: Path, table: bytes) -> None:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = file.with_suffix(f".{os.getpid()}")
    try:
        draft.write_bytes(_checksum(table) + table)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECKSUM_SIZE)

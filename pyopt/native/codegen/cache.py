"""Keeps objects between runs. Whatever goes wrong with the folder costs only time."""

import hashlib
import os
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

from pyopt.ir.rounding import round_up
from pyopt.version import __version__

SIZE_VARIABLE = "PYOPT_CACHE_MB"
_DEFAULT_MEGABYTES = 256
_SHARDS = 64  # each has its part of the limit, so that a write lists only a small folder
_BLOCK = 4096  # the least that a file takes on a disk
_DIGEST = hashlib.sha256().digest_size


class Cache:
    """When it is full, the entries that have gone unused the longest make room."""

    def __init__(self, folder: Path, limit: int) -> None:
        self._folder, self._limit, self.is_on = folder, limit, limit > 0

    @staticmethod
    def of_user(is_on: bool = True) -> "Cache":
        given = os.environ.get(SIZE_VARIABLE, "")
        megabytes = int(given) if given.isdecimal() else _DEFAULT_MEGABYTES
        folder = platformdirs.user_cache_path("pyopt", appauthor=False) / "kernels"
        return Cache(folder, megabytes << 20 if is_on else 0)

    def get(self, key: str) -> bytes | None:
        if not self.is_on:
            return None
        file = self._file(key)
        try:
            entry = file.read_bytes()
        except OSError:
            return None
        with suppress(OSError):
            os.utime(file)
        content = entry[_DIGEST:]
        return content if entry[:_DIGEST] == _checksum(key, content) else None

    def put(self, key: str, content: bytes) -> None:
        """A reader sees a whole entry or none, since it is written under another name."""
        file, entry = self._file(key), _checksum(key, content) + content
        if (room := self._limit // _SHARDS - _on_disk(len(entry))) < 0:
            return
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # what it holds gets run
            file.parent.mkdir(exist_ok=True)
            _trim(file.parent, room)
            handle, draft = tempfile.mkstemp(dir=file.parent)
            try:
                with open(handle, "wb") as stream:
                    stream.write(entry)
                os.replace(draft, file)
            finally:
                Path(draft).unlink(missing_ok=True)

    def _file(self, key: str) -> Path:
        return self._folder / f"{int(key, 16) % _SHARDS:02}" / key


def key_of(*parts: object) -> str:
    """For what this pyopt makes of the parts."""
    return hashlib.sha256(ascii((_source_digest(), parts)).encode()).hexdigest()


@cache
def _source_digest() -> str:
    """The version alone would not tell that a checkout has been edited."""
    root = Path(__file__).parents[2]
    stamps = [
        (name, status.st_size, status.st_mtime_ns)
        for folder, _, names in sorted(os.walk(root))
        for name in sorted(names)
        if name.endswith((".py", ".ll")) and (status := os.stat(os.path.join(folder, name)))
    ]
    return hashlib.sha256(ascii((__version__, stamps)).encode()).hexdigest()


def _checksum(key: str, content: bytes) -> bytes:
    return hashlib.sha256(key.encode() + content).digest()


def _on_disk(size: int) -> int:
    return round_up(size, _BLOCK)


def _trim(shard: Path, room: int) -> None:
    statuses = {}
    for file in shard.iterdir():
        with suppress(FileNotFoundError):  # another process may be at it too
            statuses[file] = file.stat()
    for file in sorted(statuses, key=lambda file: -statuses[file].st_mtime_ns):
        room -= _on_disk(statuses[file].st_size)
        if room < 0:
            file.unlink(missing_ok=True)

"""Reading the input, and writing the output so that a failure loses nothing."""

import errno
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path

from pyopt.cli import terminal
from pyopt.cli.process import CommandError, unwinding_on_signals
from pyopt.ir.source import Source

Pieces = Iterable[bytes | memoryview]

_LONGEST_HIGHLIGHTED = 4 << 20
_END_KEY = "Ctrl-Z" if os.name == "nt" else "Ctrl-D"


def read_input(name: str) -> Source:
    """A file, or standard input for `-`."""
    with _explaining(f"cannot open input file '{name}'"):
        if name != "-":
            with open(name, "rb") as file:
                return Source(file.read(), name)
        if os.isatty(terminal.STDIN):
            terminal.say(
                f"(waiting for input on stdin: {_END_KEY} ends it, and --help shows the usage)"
            )
        with open(terminal.STDIN, "rb", closefd=False) as file:
            return Source(file.read(), "<stdin>")


def read_file(name: str) -> bytes:
    with _explaining(f"cannot open input file '{name}'"):
        return Path(name).read_bytes()


def write_stdout(pieces: Pieces) -> None:
    with _explaining("cannot write to standard output"), terminal.make_room():
        if sys.stdout:
            sys.stdout.flush()  # what a pass has printed comes first
        with open(terminal.STDOUT, "wb", closefd=False) as stream:
            stream.writelines(pieces)


def print_text(text: str) -> None:
    """To standard output. Bytes of the input that are not UTF-8 come out as they went in."""
    write_stdout([text.encode(errors="surrogateescape")])


def write_file(name: str, pieces: Pieces) -> None:
    write_files([(name, pieces)])


def write_files(files: Iterable[tuple[str, Pieces]]) -> None:
    """Regular files are replaced last, and only once everything else has been written."""
    drafts, streams = [], []
    with unwinding_on_signals(), ExitStack() as cleanup:
        for name, pieces in files:
            if name == "-" or not _is_replaceable(name):
                streams.append((name, pieces))
                continue
            path = Path(name).resolve()
            draft = path.with_name(f".pyopt-{os.urandom(6).hex()}")
            cleanup.callback(draft.unlink, missing_ok=True)
            with _writing(name), open(draft, "xb") as file:
                with suppress(FileNotFoundError):
                    draft.chmod(stat.S_IMODE(path.stat().st_mode))
                file.writelines(pieces)
            drafts.append((name, draft, path))
        for name, pieces in streams:
            _write_in_place(name, pieces)
        for name, draft, path in drafts:
            with _writing(name):
                draft.replace(path)


def check_output(name: str) -> None:
    """Fail before the work, not after it."""
    if name != "-":
        with _explaining(f"cannot open output file '{name}'"):
            _check_writable(name)


def are_distinct(names: Iterable[str]) -> bool:
    """Whether no two of the names lead to one file."""
    files = [os.path.realpath(name) for name in names if name not in ("-", os.devnull)]
    return len(set(files)) == len(files)


class Output:
    """Where the IR goes: to standard output as it comes, or to a file once all is well."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._pieces: list[bytes | memoryview] = []
        check_output(name)

    def write(self, pieces: Pieces) -> None:
        if self.name != "-":
            self._pieces += pieces
        else:
            write_stdout(map(_painted, pieces) if terminal.has_colour(terminal.STDOUT) else pieces)

    def commit(self) -> None:
        if self.name != "-":
            write_file(self.name, self._pieces)


def _painted(piece: bytes | memoryview) -> bytes | memoryview:
    if isinstance(piece, memoryview) or len(piece) > _LONGEST_HIGHLIGHTED:
        return piece  # weights
    text = terminal.paint_ir(piece.decode(errors="surrogateescape"), terminal.STDOUT)
    return text.encode(errors="surrogateescape")


def _check_writable(name: str) -> None:
    with suppress(FileNotFoundError):
        os.stat(name)  # which finds a loop of links
    if os.path.isdir(name) or not os.path.basename(name):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    nearest = Path(name) if os.path.exists(name) else Path(name).resolve().parent
    nearest.stat()
    if not os.access(nearest, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))


def _is_stream(name: str) -> bool:
    return os.path.abspath(name).startswith(("/dev/std", "/dev/fd/", "/proc/"))


def _is_replaceable(name: str) -> bool:
    with _writing(name):
        _check_writable(name)
    path = Path(name)
    if _is_stream(name) or (path.exists() and not path.is_file()):
        return False
    return os.access(path.resolve().parent, os.W_OK)


def _write_in_place(name: str, pieces: Pieces) -> None:
    if name == "-":
        write_stdout(pieces)
        return
    # Appending keeps what the shell's `>>` has in store behind `/dev/stdout`.
    with _writing(name), open(name, "ab" if _is_stream(name) else "wb") as file:
        file.writelines(pieces)


def _writing(name: str) -> AbstractContextManager[None]:
    return _explaining(f"cannot write output file '{name}'")


@contextmanager
def _explaining(failure: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CommandError(f"{failure}: {error.strerror}") from None

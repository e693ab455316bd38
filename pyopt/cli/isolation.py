"""Running something that may crash, or never end, in a child process."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from typing import IO, TypeVar

from pyopt.cli.process import run_command

T = TypeVar("T")


class Ended(Exception):  # noqa: N818 - reads as what it reports
    """The child gave no answer. It has said why, unless a signal has killed it."""

    def __init__(self, code: int) -> None:
        super().__init__()
        self.status = code
        self.signal = signal.Signals(-code) if code < 0 else None


def isolated(program: str, work: Callable[[], T], failure: int) -> T:
    """What `work` gives, which must be picklable. If it raises, the child reports that and ends."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_serve, args=(program, work, failure, sender))
    child.start()
    sender.close()
    try:
        answer: T = receiver.recv()
        return answer
    except EOFError:
        child.join()
        raise Ended(child.exitcode or 0) from None
    finally:
        child.kill()
        child.join()


@contextmanager
def redirecting(stream: int, file: IO[bytes]) -> Iterator[None]:
    """Meanwhile the file gets what is written to the descriptor, by C or by a child too."""
    with open(os.dup(stream), "wb") as original:
        os.dup2(file.fileno(), stream)
        try:
            yield
        finally:
            os.dup2(original.fileno(), stream)


def _serve(program: str, work: Callable[[], object], failure: int, sender: Connection) -> None:
    def answer() -> int:
        sender.send(work())
        return 0

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent, which ends the child
    threading.Thread(target=_end_with_parent, daemon=True).start()
    run_command(program, answer, failure)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(1)

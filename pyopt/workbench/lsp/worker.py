"""A process for the work that depends on the input, or runs a plugin's code.

Whatever happens to it, be that an endless pass or a lack of memory, the server lives and answers.
"""

import asyncio
import faulthandler
import os
import pickle
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from pyopt.ir.limits import bulk_work
from pyopt.workbench.lsp.catalog import load_plugins

T = TypeVar("T")

_HEADER = 8  # bytes, which give the length of an answer


class WorkerError(Exception):
    """The work crashed, or ran out of time."""


class Worker:
    """It starts when it is needed, and again after a failure."""

    def __init__(self, plugins: Sequence[str], seconds: float) -> None:
        self.plugins, self.seconds = plugins, seconds
        self._process: asyncio.subprocess.Process | None = None
        self._lock = asyncio.Lock()

    async def call(self, function: Callable[..., T], *arguments: object) -> T:
        """Cancelling a call that has begun ends the process."""
        async with self._lock:
            try:
                async with asyncio.timeout(self.seconds):
                    answer = await self._ask(pickle.dumps((function, arguments, self.seconds)))
            except BaseException as failure:
                await self.stop()
                if isinstance(failure, TimeoutError):
                    raise WorkerError(f"gave up after {self.seconds:g} seconds") from None
                if isinstance(failure, EOFError | OSError):
                    raise WorkerError("ended without an answer") from None
                raise
        result: T | WorkerError = pickle.loads(answer)
        if isinstance(result, WorkerError):
            raise result
        return result

    async def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def _ask(self, question: bytes) -> bytes:
        if not self._process or self._process.returncode is not None:
            # Without -P, Python would import from the folder that the editor has open.
            command = sys.executable, "-P", "-c", f"import {__name__} as w; w.work()", *self.plugins
            pipe = asyncio.subprocess.PIPE
            self._process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(question)
        length = int.from_bytes(await self._process.stdout.readexactly(_HEADER))
        return await self._process.stdout.readexactly(length)


def work() -> None:
    """The life of the process, which ends with the server's."""
    with open(os.dup(1), "wb") as answers, suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        os.dup2(2, 1)  # what a plugin prints goes to the editor's log
        load_plugins(sys.argv[1:])
        while True:
            function, arguments, seconds = pickle.load(sys.stdin.buffer)
            faulthandler.dump_traceback_later(2 * seconds, exit=True)  # should the server be gone
            try:
                with bulk_work():
                    answer = pickle.dumps(function(*arguments))
            except Exception as crash:
                lines = f"failed with {crash!r}", *getattr(crash, "__notes__", ())
                answer = pickle.dumps(WorkerError("\n".join(lines)))
            faulthandler.cancel_dump_traceback_later()
            answers.writelines([len(answer).to_bytes(_HEADER), answer])
            answers.flush()

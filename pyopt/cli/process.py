"""A command's life as a process: how it starts, and each way in which it can end."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import NoReturn

from pyopt.cli import terminal
from pyopt.ir import DiagnosticError
from pyopt.ir.diagnostics import printable
from pyopt.ir.limits import bulk_work


class CommandError(Exception):
    """A failure that lies outside the IR, such as a bad flag or a full disk."""


class _Signalled(BaseException):
    """Its argument is the name of the signal that is ending the process."""


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Meanwhile, a request to end runs the `finally` clauses first, as Ctrl-C does."""

    def unwind(number: int, frame: object) -> NoReturn:
        raise _Signalled(signal.Signals(number).name)

    with ExitStack() as undo:
        for number in (each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")):
            if signal.getsignal(number) is signal.SIG_DFL:
                undo.callback(signal.signal, number, signal.signal(number, unwind))
        yield


def run_command(program: str, command: Callable[[], int], failure: int = 1) -> NoReturn:
    """Exit with the command's status; or, having said what it raised, with `failure`."""
    gc.disable()
    try:
        with bulk_work():
            status = _run_and_report(program, command, failure)
    except KeyboardInterrupt:
        _die_of("SIGINT")
    except BrokenPipeError:
        _die_of("SIGPIPE")
    except _Signalled as signalled:
        _die_of(str(signalled))
    gc.freeze()  # or Python would take the IR apart, op by op, on its way out
    sys.exit(status)


def _run_and_report(program: str, command: Callable[[], int], failure: int) -> int:
    try:
        return command()
    except BrokenPipeError:
        raise
    except CommandError as error:
        terminal.say("\n".join(f"{program}: {line}" for line in printable(str(error)).split("\n")))
    except DiagnosticError as error:
        from pyopt.cli.reporting import Reporter

        Reporter().show_all(error)
    except Exception as crash:
        from pyopt.cli.crashes import describe_crash

        terminal.say(describe_crash(program, crash))
    return failure


def _die_of(name: str) -> NoReturn:
    """A shell must see the signal itself: it ends a loop on SIGINT, and keeps quiet on SIGPIPE."""
    with suppress(AttributeError):  # Windows has no SIGPIPE
        number = getattr(signal, name)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
    os._exit(1)

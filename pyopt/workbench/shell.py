"""Runs the user's commands."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_PRELUDE = 'set -o pipefail; not() { ! "$@"; }; '


class Finished(NamedTuple):
    status: int | None  # None if it ran out of time
    output: bytes = b""
    errors: bytes = b""


def search_path() -> str:
    """The user's, and then the folder of pyopt's commands."""
    return os.pathsep.join([os.environ.get("PATH", ""), str(Path(sys.executable).parent)])


def run_shell(command: str, seconds: float, input: bytes = b"") -> Finished:
    """By bash, with lit's `not`, and with pyopt's commands on the path. Nothing outlives it."""
    pipe, environment = subprocess.PIPE, os.environ | {"PATH": search_path()}
    with subprocess.Popen(
        ["bash", "-c", _PRELUDE + command],
        stdin=pipe, stdout=pipe, stderr=pipe, env=environment, start_new_session=True,
    ) as process:  # fmt: skip
        try:
            output, errors = process.communicate(input, seconds)
        except subprocess.TimeoutExpired:
            return Finished(None)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    return Finished(process.returncode, output, errors)

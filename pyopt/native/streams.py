"""Where a call's text goes. Compiled code writes to file descriptors."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import groupby
from tempfile import TemporaryFile
from typing import IO

import numpy as np

from pyopt.ir.types import bf16
from pyopt.native.library.state import CallState
from pyopt.runtime.arrays import Array
from pyopt.runtime.dtypes import dtype_of
from pyopt.runtime.printing import Console, Transcript

_NUMBER = np.dtype([("letter", "i8"), ("bytes", "i8"), ("raw", "u1", 16)])  # see printing.ll
_KINDS = {"i": "i", "u": "u", "x": "i", "c": "i", "f": "f", "z": "c"}


@contextmanager
def printing_to(console: Console, state: CallState) -> Iterator[None]:
    """The process's own streams are written to at once. Others get the text after the call."""
    with ExitStack() as files:
        if isinstance(console, Transcript):
            state.output = state.errors = files.enter_context(open(os.devnull, "wb")).fileno()
            state.numbers = (numbers := files.enter_context(TemporaryFile())).fileno()
            yield
            for each in _numbers_in(numbers):
                console.print("", each)
        elif (sys.stdout, sys.stderr) == (sys.__stdout__, sys.__stderr__):
            if sys.stdout:
                sys.stdout.flush()
            yield
        else:
            output, errors = (files.enter_context(TemporaryFile()) for _ in range(2))
            state.output, state.errors = output.fileno(), errors.fileno()
            yield
            console.print(_contents(output).decode(errors="surrogateescape"))
            console.warn(_contents(errors).decode(errors="surrogateescape"))


def _contents(file: IO[bytes]) -> bytes:
    file.seek(0)
    return file.read()


def _numbers_in(file: IO[bytes]) -> Iterator[Array]:
    records = np.frombuffer(_contents(file), _NUMBER)
    for (letter, size), run in groupby(records, lambda record: (chr(record[0]), record[1])):
        dtype = dtype_of(bf16) if letter == "b" else np.dtype(f"{_KINDS[letter]}{size}")
        yield Array(np.concatenate([record["raw"][:size] for record in run]).view(dtype))

"""mlir-runner's conventions, which `pyopt-run` follows when it is given that tool's flags."""

import ctypes
import math
import os
import re
from collections.abc import Callable, Iterable
from tempfile import TemporaryFile

from pyopt.cli import terminal
from pyopt.cli.files import write_stdout
from pyopt.cli.isolation import redirecting
from pyopt.cli.process import CommandError
from pyopt.compiling import Definition
from pyopt.ir.attributes import spell_symbol
from pyopt.runtime.functions import Outcome

_BUILT_IN = re.compile(r"lib(mlir_(runner|c_runner|float16)_utils|g?omp|iomp5)(\.|$)")
"""The libraries whose routines pyopt has."""

_PRINTED_MEMREF = re.compile(rb"Memref base@ [^\n]* data = \n.*?\]\n", re.DOTALL)


def check_entry_point(function: Definition, result: str) -> None:
    name, type = spell_symbol(function.sym_name), function.function_type
    if type.inputs:
        raise function.error(f"the entry point {name} must take no arguments", named=False)
    if (actual := ", ".join(map(str, type.results)) or "void") != result:
        message = f"the entry point {name} returns {actual}, but --entry-point-result is {result}"
        raise function.error(message, named=False)


def load_libraries(lists: Iterable[str]) -> None:
    """Into this process, where compiled code finds their symbols as it does the C library's."""
    for name in filter(None, ",".join(lists).split(",")):
        if not _BUILT_IN.match(os.path.basename(name)):
            try:
                ctypes.CDLL(os.path.abspath(name), ctypes.RTLD_GLOBAL)
            except OSError as error:
                raise CommandError(f"cannot load the shared library '{name}': {error}") from None


def print_run(run: Callable[[], Outcome], has_result: bool) -> None:
    """Tests depend on where the result appears among what the program prints.

    Unless it writes to a terminal, mlir-runner gets the result out ahead of the text that is still
    in C's buffer. Its routines flush that buffer only after each memref.
    """
    if not has_result or os.isatty(terminal.STDOUT):
        write_stdout([_spell_result(run())])
        return
    with TemporaryFile() as held:
        result = b""
        try:
            with redirecting(terminal.STDOUT, held):
                result = _spell_result(run())
        finally:
            held.seek(0)
            text = held.read()
            flushed = max((each.end() for each in _PRINTED_MEMREF.finditer(text)), default=0)
            write_stdout([text[:flushed], result, text[flushed:]])


def _spell_result(outcome: Outcome) -> bytes:
    if not outcome.results:
        return b""
    number: float = outcome.results[0].data.item()
    if isinstance(number, int):
        return b"%d\n" % number
    return (b"%E\n" if math.isinf(number) else b"%e\n") % number

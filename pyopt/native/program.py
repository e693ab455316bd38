"""A module's machine code, loaded into this process."""

import ctypes
import threading
from collections.abc import Mapping, Sequence
from functools import partial
from time import perf_counter

from pyopt.dialects import func, llvm
from pyopt.ir import Operation
from pyopt.ir.symbols import symbols_in
from pyopt.native.handlers import Handler
from pyopt.native.jit import C_LIBRARY, Optimized
from pyopt.native.linking import Linked
from pyopt.native.signatures import check_signature
from pyopt.runtime.errors import CannotRun, RunError
from pyopt.runtime.printing import Console

_Callback = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_int64, ctypes.c_size_t)
_Run = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
_JumpBuffer = ctypes.c_int64 * 128  # more than any platform's `jmp_buf`


class _Running(threading.local):
    """The call that a thread is in."""

    console: Console
    exit: ctypes.Array[ctypes.c_int64]
    failure: BaseException | None


_running = _Running()


class Program:
    """`module` is in the llvm dialect, and `functions` say which to offer, and with what types."""

    def __init__(self, module: Operation, functions: Sequence[func.Func]) -> None:
        symbols, entries = symbols_in(module), {}
        self._entry_points = {each: f"pyopt.call.{n}" for n, each in enumerate(functions)}
        for function, name in self._entry_points.items():
            if not isinstance(lowered := symbols.get(function.sym_name), llvm.Func):
                raise CannotRun("lowering has left no such function").at(function)
            check_signature(lowered, function)
            entries[name] = lowered, len(function.function_type.results)
        linked = Linked(module, entries)
        try:
            self.optimized = Optimized(linked.text())
        except RunError as error:
            raise error.at(module) from None
        self._module, self._weights, self._aliases = module, linked.weights, linked.aliases
        self._callback = _Callback(partial(_handle, linked.handlers))
        self._addresses: Mapping[str, int] = {}

    def load(self) -> None:
        """Generate the machine code, which must be done before it is run."""
        functions = {name: getattr(C_LIBRARY, target) for name, target in self._aliases.items()}
        functions["pyopt.callback"] = self._callback
        imports = {
            name: ctypes.cast(f, ctypes.c_void_p).value or 0 for name, f in functions.items()
        }
        imports |= {name: data.ctypes.data for name, data in self._weights.items()}
        exports = ["pyopt.run", *self._entry_points.values()]
        try:
            self._addresses = self.optimized.load(imports, exports)
        except RunError as error:
            raise error.at(self._module) from None

    def run(self, function: func.Func, frame: int, console: Console) -> float:
        """Gives the seconds that the call took."""
        run = _Run(self._addresses["pyopt.run"])
        entry = self._addresses[self._entry_points[function]]
        _running.console, _running.exit, _running.failure = console, _JumpBuffer(), None
        start = perf_counter()
        run(entry, frame, _running.exit)
        seconds = perf_counter() - start
        C_LIBRARY.fflush(None)
        if _running.failure:
            raise _running.failure
        return seconds


def _handle(handlers: Sequence[Handler], number: int, frame: int) -> int | None:
    """An exception cannot pass through compiled code, which is told to jump out instead."""
    try:
        C_LIBRARY.fflush(None)  # what the program has printed through C comes first
        handlers[number](_running.console, frame)
    except BaseException as error:
        _running.failure = error
        return ctypes.addressof(_running.exit)
    return None

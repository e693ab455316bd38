"""A module's machine code, loaded into this process with its weights and the library."""

import ctypes
import threading
import weakref
from collections.abc import Sequence

from pyopt.dialects import func, llvm
from pyopt.ir import Operation
from pyopt.native import library
from pyopt.native.codegen.build import Objects, build_library
from pyopt.native.codegen.cache import Cache
from pyopt.native.codegen.entries import entry_point_name
from pyopt.native.codegen.jit import Image
from pyopt.native.codegen.units import Partition
from pyopt.native.codegen.weights import load_weights
from pyopt.native.library.faults import ASSERTION, SEPARATOR
from pyopt.native.library.state import POOL_WORDS, PROTOTYPES
from pyopt.runtime.errors import Abort, Fault
from pyopt.runtime.target import Target


class Library:
    """The process has one, which all its programs share."""

    _lock = threading.Lock()
    _loaded: "Library | None" = None

    def __init__(self, kept: Cache) -> None:
        self.image = Image([build_library(Target.host(), kept)], {}, library.exports())
        functions = {
            name: prototype(self.image.addresses[library.PREFIX + name])
            for name, prototype in PROTOTYPES.items()
        }
        self.run, self.finish = functions["run"], functions["finish"]
        self.disown, self.recycle = functions["disown"], functions["recycle"]
        self.drain, self.default_threads = functions["drain"], functions["default_threads"]
        functions["start"]()

    @classmethod
    def get(cls, kept: Cache) -> "Library":
        with cls._lock:
            cls._loaded = cls._loaded or cls(kept)
            return cls._loaded


class Pool:
    """The large blocks that a program's calls have freed. They go back to the system with this."""

    def __init__(self, library: Library) -> None:
        words = (ctypes.c_void_p * POOL_WORDS)()
        self.address, self._library = ctypes.addressof(words), library
        weakref.finalize(self, library.drain, words).atexit = False

    def recycle(self, key: int) -> None:
        self._library.recycle(self.address, key)


class Program:
    """`entry_points` has the address of that of each function."""

    def __init__(
        self,
        parts: Partition,
        objects: Objects,
        functions: Sequence[func.Func],
        kept: Cache,
        threads: int,
    ) -> None:
        self.library, self.threads = Library.get(kept), threads
        self.pool = Pool(self.library)
        self.functions = [*parts.functions.values()]
        self.prints, self.keeps_pointers = objects.prints, parts.keeps_pointers
        self._objects, self._weights = objects._replace(code=()), load_weights(parts.weights)
        imports = {name: data.ctypes.data for name, data in self._weights.items()}
        names = {function: entry_point_name(n) for n, function in enumerate(functions)}
        self._image = Image(
            objects.code, {**self.library.image.addresses, **imports}, names.values()
        )
        self.entry_points = {each: self._image.addresses[name] for each, name in names.items()}

    def fault(self, text: bytes, function: func.Func) -> Fault:
        """What compiled code has reported, at the op that it names or else at the function."""
        place, _, message = text.decode(errors="surrogateescape").partition(SEPARATOR)
        if (location := self._objects.location_of(place)) is None:
            return Fault(message).at(function)
        kind = _ReportedAbort if message.startswith(ASSERTION) else _Reported
        return kind(message).at(llvm.Unreachable(location=location))


class _Reported(Fault):
    """Its op is long gone, and has a stand-in."""

    def _headline(self, op: Operation) -> str:
        return self.message


class _ReportedAbort(_Reported, Abort):
    pass

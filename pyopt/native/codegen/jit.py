"""Links objects into this process."""

import ctypes
import struct
import weakref
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack

from pyopt.native.codegen.objects import binding, target_machine
from pyopt.runtime.errors import CannotRun
from pyopt.runtime.target import Target

C_LIBRARY = ctypes.CDLL(None)
"""libc and libm, which Python has loaded already."""

_ELF_SYMBOL = struct.Struct("<I2xH16x")  # where its name starts, and its section


class Image:
    """The code lasts as long as this does. `addresses` has that of each export."""

    def __init__(
        self, objects: Sequence[bytes], imports: Mapping[str, int], exports: Iterable[str]
    ) -> None:
        library, exports = binding.JITLibraryBuilder().add_current_process(), list(exports)
        for each in objects:
            library.add_object_img(each)
        for name, address in imports.items():
            library.import_symbol(name, address)
        for name in exports:
            library.export_symbol(name)
        # An engine of its own, since one never forgets a library. It must outlast the code.
        resources = ExitStack()
        weakref.finalize(self, resources.close).atexit = False
        engine = binding.create_lljit_compiler(
            target_machine(Target.host()), use_jit_link=True, suppress_errors=True
        )
        resources.callback(engine.close)
        try:
            linked = library.link(engine, "program")
        except RuntimeError as error:
            reason = _missing_symbols(objects, imports) or str(error).strip()
            raise CannotRun(f"it cannot be linked: {reason}") from None
        resources.callback(linked.close)
        self.addresses: Mapping[str, int] = {name: linked[name] for name in exports}


def is_in_c_library(name: str) -> bool:
    try:
        C_LIBRARY[name]
    except (AttributeError, ValueError):
        return False
    return True


def _symbols_of(code: bytes) -> Iterator[tuple[str, bool]]:
    """Each name in an ELF object, and whether it is defined there."""
    with binding.ObjectFileRef.from_data(code) as file:
        tables = {each.name(): each.data() for each in file.sections() if each.name() in _TABLES}
    for start, section in _ELF_SYMBOL.iter_unpack(tables.get(b".symtab", b"")):
        names = tables[b".strtab"]
        if name := names[start : names.index(0, start)]:
            yield name.decode(errors="replace"), section != 0


_TABLES = b".symtab", b".strtab"


def _missing_symbols(objects: Sequence[bytes], imports: Mapping[str, int]) -> str:
    """LLVM's own message names only what it could not finish."""
    symbols = [symbol for each in objects for symbol in _symbols_of(each)]
    known = {*imports, *(name for name, is_defined in symbols if is_defined)}
    missing = {name for name, _ in symbols if name not in known and not is_in_c_library(name)}
    return ", ".join(f"@{name} is undefined" for name in sorted(missing))

"""LLVM IR to machine code for this CPU, in this process."""

import ctypes
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from itertools import count
from typing import Any

from pyopt.runtime.errors import CannotRun

try:
    from llvmlite import binding  # type: ignore[import-untyped]
except ImportError:
    raise ImportError(
        "compiling to machine code needs llvmlite. Install it with: pip install 'llvmlite>=0.50'",
        name="llvmlite",
    ) from None

C_LIBRARY = ctypes.CDLL(None)
"""libc and libm, which Python has loaded already."""

_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4
_LIBRARY_NUMBERS = count()


@cache
def _target_machine() -> Any:
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    for operations in "div-rem", "fp-convert":  # on i128 they would call a C compiler's library
        binding.set_option("pyopt", f"--expand-{operations}-bits=64")
    return binding.Target.from_triple(binding.get_process_triple()).create_target_machine(
        binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten(), opt=3, jit=True
    )


@cache
def _engine() -> Any:
    return binding.create_lljit_compiler(_target_machine(), suppress_errors=True)


def _parse(text: str, context: Any) -> Any:
    machine = _target_machine()
    target = f'target triple = "{machine.triple}"\ntarget datalayout = "{machine.target_data}"\n'
    return binding.parse_assembly(target + text, context)


def _own_ir(name: str) -> str:
    return files("pyopt.native").joinpath(name).read_text()


@cache
def _builtins() -> bytes:
    return bytes(_target_machine().emit_object(_parse(_own_ir("builtins.ll"), None)))


def dedicate_process() -> None:
    """For a process that does nothing but run compiled code.

    Code that LLVM finds to be undefined then traps, instead of running on into whatever follows.
    And glibc keeps the memory that is freed, so that the next call need not fault it in again.
    """
    binding.set_option("pyopt", "--trap-unreachable")
    if hasattr(C_LIBRARY, "mallopt"):
        C_LIBRARY.mallopt(_M_MMAP_MAX, 0)
        C_LIBRARY.mallopt(_M_TRIM_THRESHOLD, -1)


class Optimized:
    """A module of LLVM IR and what it needs of `support.ll`, after the passes of -O3."""

    def __init__(self, text: str) -> None:
        context = binding.create_context()
        try:
            self._module = _parse(text, context)
            self._module.verify()
        except RuntimeError as error:
            raise CannotRun(f"LLVM refuses it: {str(error).strip()}") from None
        self._module.link_in(_parse(_own_ir("support.ll"), context))
        options = binding.create_pipeline_tuning_options(speed_level=3)
        options.slp_vectorization = True
        passes = binding.create_pass_builder(_target_machine(), options)
        passes.getModulePassManager().run(self._module, passes)

    def llvm_ir(self) -> str:
        return str(self._module)

    def assembly(self) -> str:
        return str(_target_machine().emit_assembly(self._module))

    def load(self, imports: Mapping[str, int], exports: Iterable[str]) -> Mapping[str, int]:
        """The address of each export. The code lives as long as what is returned."""
        library = binding.JITLibraryBuilder().add_current_process()
        library.add_object_img(_target_machine().emit_object(self._module))
        library.add_object_img(_builtins())
        for name, address in imports.items():
            library.import_symbol(name, address)
        for name in exports:
            library.export_symbol(name)
        try:
            addresses: Mapping[str, int] = library.link(_engine(), f"{next(_LIBRARY_NUMBERS)}")
        except RuntimeError as error:
            raise CannotRun(f"it cannot be linked: {str(error).strip()}") from None
        return addresses

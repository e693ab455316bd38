"""LLVM IR to machine code."""

import os
import threading
from collections.abc import Container, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from enum import Enum
from functools import cache
from typing import Any

from pyopt.runtime.errors import CannotRun
from pyopt.runtime.target import NATIVE, Target

if os.name == "nt":
    raise ImportError("pyopt does not run machine code on Windows. It does under WSL.")
try:
    import llvmlite  # type: ignore[import-untyped]
    from llvmlite import binding as binding
except ImportError:
    raise ImportError(
        "compiling to machine code needs llvmlite. Install it with: pip install 'llvmlite>=0.50'",
        name="llvmlite",
    ) from None

_OPTIONS = (
    "--expand-div-rem-bits=64",  # on i128 these two would call a C compiler's library
    "--expand-fp-convert-bits=64",
    "--trap-unreachable",  # or undefined code would run on into whatever follows it
)
_SETUP = threading.Lock()


class Effort(Enum):
    """How hard LLVM tries."""

    LEAST = "for code that only calls other code, once, and for -O0"
    SCALAR = "for loops that are tiled and vectorized already"
    FULL = "for loops that are yet to be vectorized"


@cache
def _initialize() -> None:
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    for option in _OPTIONS:
        binding.set_option("pyopt", option)


@cache
def _llvm_names(target: Target) -> tuple[str, str, str]:
    """The triple, the CPU and the features."""
    triple = target.triple or binding.get_process_triple()
    if target.cpu != NATIVE:
        return triple, target.cpu, ""
    return triple, binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()


def describe(target: Target) -> str:
    """All that an object depends on, other than its IR and its effort."""
    return f"{llvmlite.__version__} {binding.llvm_version_info} {_llvm_names(target)}"


@cache
def target_machine(target: Target, effort: Effort = Effort.FULL) -> Any:
    with _SETUP:
        _initialize()
    triple, cpu, features = _llvm_names(target)
    level = 0 if effort is Effort.LEAST else 3
    return binding.Target.from_triple(triple).create_target_machine(
        cpu, features, opt=level, reloc="pic", codemodel="small"
    )


def make_object(text: str, effort: Effort, target: Target) -> bytes:
    with _optimized([(text, effort)], target) as module:
        return bytes(target_machine(target, effort).emit_object(module))


def make_closed_object(
    modules: Iterable[tuple[str, Effort]], library: str, exports: Container[str], target: Target
) -> bytes:
    """One object for them all, whose other symbols are local."""
    with (
        binding.create_context() as context,
        _optimized(modules, target, context) as module,
        _optimized([(library, Effort.SCALAR)], target, context) as routines,
    ):
        _hide(module, exports)  # first, or the library's call of `write` might reach the program's
        module.link_in(routines)
        _hide(module, exports)
        return bytes(target_machine(target).emit_object(module))


def show(modules: Iterable[tuple[str, Effort]], target: Target, as_assembly: bool) -> str:
    """The modules as one, after each has been optimized alone."""
    with _optimized(modules, target) as module:
        return str(target_machine(target).emit_assembly(module) if as_assembly else module)


@contextmanager
def _optimized(
    modules: Iterable[tuple[str, Effort]], target: Target, context: Any = None
) -> Iterator[Any]:
    """LLVM's objects are closed here, in order: the collector might free a context too early."""
    machine = target_machine(target)
    head = f'target triple = "{machine.triple}"\ntarget datalayout = "{machine.target_data}"\n'
    with ExitStack() as stack:
        context, parsed = context or stack.enter_context(binding.create_context()), []
        for text, effort in modules:
            try:
                parsed.append(stack.enter_context(binding.parse_assembly(head + text, context)))
                parsed[-1].verify()
            except RuntimeError as error:
                raise CannotRun(f"LLVM refuses it: {str(error).strip()}") from None
            _optimize(parsed[-1], effort, machine)
        for other in parsed[1:]:
            parsed[0].link_in(other)
        yield parsed[0]


def _hide(module: Any, exports: Container[str]) -> None:
    for each in (*module.functions, *module.global_variables):
        is_external = each.linkage is binding.Linkage.external
        if is_external and not each.is_declaration and each.name not in exports:
            each.linkage = binding.Linkage.internal


def _optimize(module: Any, effort: Effort, machine: Any) -> None:
    is_full = effort is Effort.FULL
    with binding.create_pipeline_tuning_options(speed_level=3 if is_full else 1) as options:
        options.loop_vectorization = options.loop_interleaving = is_full
        options.slp_vectorization = options.loop_unrolling = is_full
        with binding.create_pass_builder(machine, options) as builder:
            passes = _least_passes() if effort is Effort.LEAST else builder.getModulePassManager()
            passes.run(module, builder)
            # `close` would leak it, since the base class's empty method hides this one.
            binding.newpassmanagers.NewPassManager._dispose(passes)
            passes.detach()


def _least_passes() -> Any:
    passes = binding.create_new_module_pass_manager()
    passes.add_always_inliner_pass()
    passes.add_instruction_combine_pass()  # which takes the descriptors apart
    passes.add_global_dead_code_eliminate_pass()
    return passes

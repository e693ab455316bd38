"""What `pyopt-compile` asks of LLVM and of the system's linker."""

import os
import shlex
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from pyopt.cli import terminal
from pyopt.cli.isolation import Ended, isolated, redirecting
from pyopt.cli.process import CommandError, unwinding_on_signals
from pyopt.compiling import export
from pyopt.ir import Operation
from pyopt.native.codegen.objects import binding, target_machine
from pyopt.runtime.target import NATIVE, Target

_BASELINES = {"x86_64": "x86-64", "aarch64": "generic"}
"""The architectures that the library is written for, each with the CPU that asks least."""


def choose_target(triple: str | None, cpu: str | None) -> Target:
    own = binding.get_triple_parts(binding.get_process_triple())
    if triple is None:
        target = Target(cpu=cpu or NATIVE)
    else:
        parts = binding.get_triple_parts(triple)
        if parts.Arch not in _BASELINES or parts.OS != "linux" or "32" in parts.Env:
            raise CommandError(
                f"cannot compile for '{triple}': give x86_64-linux-gnu or aarch64-linux-gnu"
            )
        if cpu == NATIVE and parts.Arch != own.Arch:
            raise CommandError(f"--cpu {NATIVE} is an {own.Arch}, which does not suit '{triple}'")
        whole = "-".join([parts.Arch, parts.Vendor, parts.OS, parts.Env])
        target = Target(triple=whole, cpu=cpu or _BASELINES[parts.Arch])
    with TemporaryFile() as complaints:  # LLVM only warns of a name that it does not know
        with redirecting(terminal.STDERR, complaints):
            target_machine(target)
        if complaints.tell():
            raise CommandError(f"LLVM knows no CPU '{cpu}' for {triple or own.Arch}")
    return target


def compile_in_child(module: Operation, target: Target, prefix: str) -> tuple[bytearray, str]:
    """LLVM ends its process at what it cannot compile, such as another CPU's intrinsic."""
    try:
        return isolated("pyopt-compile", lambda: export(module, target, prefix), failure=1)
    except Ended as end:
        if end.signal is None:
            raise SystemExit(1) from None
        raise CommandError(f"compiling for this target ended in {end.signal.name}") from None


def link_shared(code: bytearray) -> bytearray:
    """The library is never unloaded, since its idle threads would outlast their code."""
    try:
        compiler = shlex.split(os.environ.get("CC", "")) or ["cc"]
        with unwinding_on_signals(), TemporaryDirectory() as folder:
            given, linked = Path(folder, "model.o"), Path(folder, "model.so")
            given.write_bytes(code)
            flags = "-shared", "-Wl,-z,nodelete", str(given), "-lm", "-lpthread", "-o", str(linked)
            subprocess.run([*compiler, *flags], check=True)
            return bytearray(linked.read_bytes())
    except subprocess.CalledProcessError as error:
        reason = f"{compiler[0]} ended with status {error.returncode}"
    except (OSError, ValueError) as error:
        reason = str(error)
    raise CommandError(
        f"cannot link a shared library: {reason}\n"
        "set CC to a C compiler for the target, or write an object with -o FILE.o"
    )

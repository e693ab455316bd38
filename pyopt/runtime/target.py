"""The CPU that code is planned and compiled for."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import NamedTuple

NATIVE = "native"
"""As the name of a CPU: this machine's, with every feature that it has."""


class Target(NamedTuple):
    vector_bits: int = 128
    registers: int = 16  # that hold vectors
    l1_bytes: int = 32 << 10  # of the data cache
    l2_bytes: int = 512 << 10
    triple: str = ""  # empty for this machine's
    cpu: str = NATIVE  # by LLVM's name

    @staticmethod
    @cache
    def host() -> Target:
        import numpy as np  # it has asked the CPU already, and llvmlite may be missing

        simd = np.show_config(mode="dicts")["SIMD Extensions"]
        features = {*simd.get("baseline", ()), *simd.get("found", ())}
        known = (target for names, target in _BY_FEATURE if features.intersection(names))
        target, sizes = next(known, Target()), _cache_sizes()
        return target._replace(
            l1_bytes=sizes.get(1, target.l1_bytes), l2_bytes=sizes.get(2, target.l2_bytes)
        )


AVX2, AVX512, NEON = Target(256, 16), Target(512, 32), Target(128, 32)

_BY_FEATURE = (("X86_V4", "AVX512F"), AVX512), (("X86_V3", "AVX2"), AVX2), (("ASIMD",), NEON)


def _cache_sizes() -> dict[int, int]:
    """The bytes of data at each level, where Linux says."""
    sizes = {}
    for file in Path("/sys/devices/system/cpu/cpu0/cache").glob("index*/size"):
        level, kind = (file.with_name(name).read_text().strip() for name in ("level", "type"))
        if kind != "Instruction":
            sizes[int(level)] = int(file.read_text().rstrip("K\n")) << 10
    return sizes

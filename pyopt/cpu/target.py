"""What the schedule needs to know of the CPU."""

from __future__ import annotations

from typing import NamedTuple

VECTOR_BITS = "The width of a vector register; 0 for this CPU's"
REGISTERS = "The number of vector registers; 0 for this CPU's"


class Target(NamedTuple):
    vector_bits: int
    registers: int  # that hold vectors

    @staticmethod
    def host() -> Target:
        import numpy as np  # it has asked the CPU already

        simd = np.show_config(mode="dicts")["SIMD Extensions"]
        features = {*simd.get("baseline", ()), *simd.get("found", ())}
        known = (target for names, target in _BY_FEATURE if features.intersection(names))
        return next(known, Target(128, 16))


_BY_FEATURE = (
    (("X86_V4", "AVX512F"), Target(512, 32)),
    (("X86_V3", "AVX2"), Target(256, 16)),
    (("ASIMD",), Target(128, 32)),
)

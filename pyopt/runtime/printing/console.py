"""The world outside a run: where its text goes, and what time it is."""

import sys
import time

import numpy as np

from pyopt.runtime.arrays import Array, concatenate


class Console:
    """Python's standard streams, and the real time."""

    def print(self, text: str, numbers: Array | None = None) -> None:
        """`numbers` are those that the text spells."""
        print(text, end="", flush=True)

    def warn(self, text: str) -> None:
        print(text, end="", flush=True, file=sys.stderr)

    def seconds(self) -> Array:
        return Array(np.asarray(time.time()))

    @property
    def printed(self) -> dict[str, Array]:
        """What has been kept of the output, for comparing."""
        return {}


class Transcript(Console):
    """Shows nothing, and keeps the numbers. The time is undefined: no two runs would agree."""

    def __init__(self) -> None:
        self._numbers: dict[str, list[Array]] = {}

    def print(self, text: str, numbers: Array | None = None) -> None:
        if numbers is None:
            return
        flat = numbers.reshape([-1])
        if flat.data.dtype.kind in "biuO":
            kind, data = "integers", flat.data.astype(object)
        else:
            dtype = complex if np.iscomplexobj(flat.data) else float
            kind, data = "floats", flat.data.astype(dtype)
        self._numbers.setdefault(kind, []).append(Array(data, flat.undefined))

    def warn(self, text: str) -> None:
        pass

    def seconds(self) -> Array:
        return Array(np.zeros(()), np.ones((), bool))

    @property
    def printed(self) -> dict[str, Array]:
        return {kind: concatenate(parts) for kind, parts in self._numbers.items()}

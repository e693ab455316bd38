"""The vector dialect. An op under `vector.mask` looks the mask up itself."""

from pyopt.interpreter.ops.vector import masks, memory, reductions, values  # noqa: F401

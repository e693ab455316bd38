"""The tensor dialect."""

from pyopt.conversions.bufferize.ops.tensor import creation, elements, views  # noqa: F401

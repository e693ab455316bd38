"""pyopt: mlir-opt for linalg on tensors, in pure Python."""

from pyopt import dialects  # noqa: F401 - importing it registers them

__version__ = "0.1.0"

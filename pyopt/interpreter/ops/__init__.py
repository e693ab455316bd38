"""What each op means, a module for each dialect. Importing them registers the meanings."""

from pyopt.interpreter.ops import (
    affine,
    arith,
    bufferization,
    builtin,
    cf,
    complex,
    func,
    linalg,
    math,
    memref,
    scf,
    shape,
    shaped,
    tensor,
    ub,
)

__all__ = [
    "affine",
    "arith",
    "bufferization",
    "builtin",
    "cf",
    "complex",
    "func",
    "linalg",
    "math",
    "memref",
    "scf",
    "shape",
    "shaped",
    "tensor",
    "ub",
]

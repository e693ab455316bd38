"""What each op means, a module for each dialect. Importing them registers the meanings."""

from pyopt.interpreter.ops import (  # noqa: F401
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

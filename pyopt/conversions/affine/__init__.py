"""Lowers the affine dialect to arith, scf, memref and vector."""

from pyopt.conversions.affine.digits import digit_patterns
from pyopt.conversions.affine.lowering import lower_affine

__all__ = ["digit_patterns", "lower_affine"]

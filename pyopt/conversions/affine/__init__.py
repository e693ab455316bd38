"""Lowers the affine dialect to arith, scf, memref and vector."""

from pyopt.conversions.affine.digits import digit_patterns as digit_patterns
from pyopt.conversions.affine.lowering import lower_affine as lower_affine

"""Affine expressions, maps and sets."""

from pyopt.ir.affine.expr import AffineExpr, Binary, Constant, Dim, Symbol
from pyopt.ir.affine.map import AffineMap, IntegerSet

__all__ = ["AffineExpr", "AffineMap", "Binary", "Constant", "Dim", "IntegerSet", "Symbol"]

"""Affine expressions, maps and sets."""

from pyopt.ir.affine.expr import AffineExpr as AffineExpr
from pyopt.ir.affine.expr import Binary as Binary
from pyopt.ir.affine.expr import Constant as Constant
from pyopt.ir.affine.expr import Dim as Dim
from pyopt.ir.affine.expr import Symbol as Symbol
from pyopt.ir.affine.map import AffineMap as AffineMap
from pyopt.ir.affine.map import IntegerSet as IntegerSet

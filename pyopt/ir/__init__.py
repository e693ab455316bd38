"""The intermediate representation. It names no dialect, and knows nothing of text or rewriting."""

from pyopt.ir.affine import AffineExpr, AffineMap
from pyopt.ir.attributes import Attribute
from pyopt.ir.blocks import Block, Region
from pyopt.ir.diagnostics import Diagnostic, DiagnosticError
from pyopt.ir.effects import Effect
from pyopt.ir.operation import Operation
from pyopt.ir.types import DYNAMIC, Type
from pyopt.ir.values import BlockArgument, Mixed, Value

__all__ = [
    "DYNAMIC",
    "AffineExpr",
    "AffineMap",
    "Attribute",
    "Block",
    "BlockArgument",
    "Diagnostic",
    "DiagnosticError",
    "Effect",
    "Mixed",
    "Operation",
    "Region",
    "Type",
    "Value",
]

"""The intermediate representation. It names no dialect, and knows nothing of text or rewriting."""

from pyopt.ir.affine import AffineExpr as AffineExpr
from pyopt.ir.affine import AffineMap as AffineMap
from pyopt.ir.attributes import Attribute as Attribute
from pyopt.ir.blocks import Block as Block
from pyopt.ir.blocks import Region as Region
from pyopt.ir.diagnostics import Diagnostic as Diagnostic
from pyopt.ir.diagnostics import DiagnosticError as DiagnosticError
from pyopt.ir.effects import Effect as Effect
from pyopt.ir.operation import Operation as Operation
from pyopt.ir.types import DYNAMIC as DYNAMIC
from pyopt.ir.types import Type as Type
from pyopt.ir.values import BlockArgument as BlockArgument
from pyopt.ir.values import Mixed as Mixed
from pyopt.ir.values import Value as Value

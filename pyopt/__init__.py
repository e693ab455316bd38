"""pyopt: mlir-opt in Python, down to machine code. docs/python-api.md says what is public.

The commands start by importing this package, so each name is loaded only when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from pyopt import dialects  # noqa: F401 - importing it registers them
from pyopt.ir.late import OLD_SPELLINGS, PRINTING
from pyopt.ir.limits import bulk_work
from pyopt.ir.registry import DEFERRED_SEARCHES
from pyopt.version import __version__ as __version__

_HOMES = {
    "compiling": "compile",
    "conversions.llvm": "Lowering",
    "conversions.plugins": "to_llvm",
    "conversions.structure": "structural_patterns",
    "dialects.builtin": "Module",
    "interpreter": "BadInput CannotRun Fault Run compare_modules kernel meaning run_function",
    "ir": "Attribute Block Diagnostic DiagnosticError Operation Region Type Value",
    "ir.affine": "AffineExpr AffineMap Dim Symbol",
    "ir.attributes": "ArrayAttr FloatAttr IntegerAttr StringAttr",
    "ir.diagnostics": "collect_diagnostics",
    "ir.elements": "DenseElementsAttr",
    "ir.symbols": "lookup_symbol",
    "ir.types": (
        "DYNAMIC FloatType FunctionType IndexType IntegerType MemRefType ShapedType "
        "TensorType UnrankedMemRefType UnrankedTensorType VectorType"
    ),
    "passes": "Pass Recipe option run_pass run_pipeline",
    "passes.plugins": "PluginError load_plugin",
    "reading": "parse",
    "rewrite": ("Converter Decline Replacement Rewriter apply_greedily convert pattern producer"),
    "runtime.constants": "from_numpy to_numpy",
    "syntax.parser": "parse_attribute parse_type",
}

if TYPE_CHECKING:
    from pyopt.compiling import compile as compile
    from pyopt.conversions.llvm import Lowering as Lowering
    from pyopt.conversions.plugins import to_llvm as to_llvm
    from pyopt.conversions.structure import structural_patterns as structural_patterns
    from pyopt.dialects.builtin import Module as Module
    from pyopt.interpreter import BadInput as BadInput
    from pyopt.interpreter import CannotRun as CannotRun
    from pyopt.interpreter import Fault as Fault
    from pyopt.interpreter import Run as Run
    from pyopt.interpreter import compare_modules as compare_modules
    from pyopt.interpreter import kernel as kernel
    from pyopt.interpreter import meaning as meaning
    from pyopt.interpreter import run_function as run_function
    from pyopt.ir import Attribute as Attribute
    from pyopt.ir import Block as Block
    from pyopt.ir import Diagnostic as Diagnostic
    from pyopt.ir import DiagnosticError as DiagnosticError
    from pyopt.ir import Operation as Operation
    from pyopt.ir import Region as Region
    from pyopt.ir import Type as Type
    from pyopt.ir import Value as Value
    from pyopt.ir.affine import AffineExpr as AffineExpr
    from pyopt.ir.affine import AffineMap as AffineMap
    from pyopt.ir.affine import Dim as Dim
    from pyopt.ir.affine import Symbol as Symbol
    from pyopt.ir.attributes import ArrayAttr as ArrayAttr
    from pyopt.ir.attributes import FloatAttr as FloatAttr
    from pyopt.ir.attributes import IntegerAttr as IntegerAttr
    from pyopt.ir.attributes import StringAttr as StringAttr
    from pyopt.ir.diagnostics import collect_diagnostics as collect_diagnostics
    from pyopt.ir.elements import DenseElementsAttr as DenseElementsAttr
    from pyopt.ir.symbols import lookup_symbol as lookup_symbol
    from pyopt.ir.types import DYNAMIC as DYNAMIC
    from pyopt.ir.types import FloatType as FloatType
    from pyopt.ir.types import FunctionType as FunctionType
    from pyopt.ir.types import IndexType as IndexType
    from pyopt.ir.types import IntegerType as IntegerType
    from pyopt.ir.types import MemRefType as MemRefType
    from pyopt.ir.types import ShapedType as ShapedType
    from pyopt.ir.types import TensorType as TensorType
    from pyopt.ir.types import UnrankedMemRefType as UnrankedMemRefType
    from pyopt.ir.types import UnrankedTensorType as UnrankedTensorType
    from pyopt.ir.types import VectorType as VectorType
    from pyopt.passes import Pass as Pass
    from pyopt.passes import Recipe as Recipe
    from pyopt.passes import option as option
    from pyopt.passes import run_pass as run_pass
    from pyopt.passes import run_pipeline as run_pipeline
    from pyopt.passes.plugins import PluginError as PluginError
    from pyopt.passes.plugins import load_plugin as load_plugin
    from pyopt.reading import parse as parse
    from pyopt.rewrite import Converter as Converter
    from pyopt.rewrite import Decline as Decline
    from pyopt.rewrite import Replacement as Replacement
    from pyopt.rewrite import Rewriter as Rewriter
    from pyopt.rewrite import apply_greedily as apply_greedily
    from pyopt.rewrite import convert as convert
    from pyopt.rewrite import pattern as pattern
    from pyopt.rewrite import producer as producer
    from pyopt.runtime.constants import from_numpy as from_numpy
    from pyopt.runtime.constants import to_numpy as to_numpy
    from pyopt.syntax.parser import parse_attribute as parse_attribute
    from pyopt.syntax.parser import parse_type as parse_type
else:
    __all__ = sorted(name for names in _HOMES.values() for name in names.split())

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                with bulk_work():  # importing leaves no garbage to collect
                    module = import_module(f"pyopt.{home}")
                return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module 'pyopt' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


def _find_installed_plugins() -> None:
    from pyopt.passes.plugins import load_installed_plugins

    for error in load_installed_plugins():
        error.report()


DEFERRED_SEARCHES.append(_find_installed_plugins)
PRINTING.home = "pyopt.syntax.printer"
OLD_SPELLINGS.home = "pyopt.dialects.legacy"

"""pyopt: mlir-opt for linalg on tensors, in pure Python. docs/python-api.md says what is public.

The commands start by importing this package, so each name is loaded only when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from pyopt import dialects  # noqa: F401 - importing it registers them
from pyopt.ir import Attribute, Block, Diagnostic, DiagnosticError, Operation, Region, Type, Value
from pyopt.ir.affine import AffineExpr, AffineMap, Dim, Symbol
from pyopt.ir.attributes import ArrayAttr, FloatAttr, IntegerAttr, StringAttr
from pyopt.ir.diagnostics import collect_diagnostics
from pyopt.ir.late import OLD_SPELLINGS, PRINTING
from pyopt.ir.registry import DEFERRED_SEARCHES
from pyopt.ir.types import (
    DYNAMIC,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    MemRefType,
    ShapedType,
    TensorType,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorType,
)

__version__ = "0.1.0"

__all__ = [
    "DYNAMIC",
    "AffineExpr",
    "AffineMap",
    "ArrayAttr",
    "Attribute",
    "BadInput",
    "Block",
    "CannotRun",
    "Converter",
    "Decline",
    "Diagnostic",
    "DiagnosticError",
    "Dim",
    "Fault",
    "FloatAttr",
    "FloatType",
    "FunctionType",
    "IndexType",
    "IntegerAttr",
    "IntegerType",
    "Lowering",
    "MemRefType",
    "Module",
    "Operation",
    "Pass",
    "PluginError",
    "Region",
    "Replacement",
    "Rewriter",
    "ShapedType",
    "StringAttr",
    "Symbol",
    "TensorType",
    "Type",
    "UnrankedMemRefType",
    "UnrankedTensorType",
    "Value",
    "VectorType",
    "apply_greedily",
    "collect_diagnostics",
    "compare_modules",
    "compile",
    "convert",
    "kernel",
    "load_plugin",
    "meaning",
    "option",
    "parse",
    "parse_attribute",
    "parse_type",
    "pattern",
    "producer",
    "run_function",
    "run_pass",
    "run_pipeline",
    "structural_patterns",
    "to_llvm",
]

_HOMES = {
    "compiling": "compile",
    "conversions.llvm": "Lowering",
    "conversions.plugins": "to_llvm",
    "conversions.structure": "structural_patterns",
    "dialects.builtin": "Module",
    "interpreter": "BadInput CannotRun Fault compare_modules kernel meaning run_function",
    "passes": "Pass option run_pass run_pipeline",
    "passes.plugins": "PluginError load_plugin",
    "reading": "parse",
    "rewrite": "Converter Decline Replacement Rewriter apply_greedily convert pattern producer",
    "syntax.parser": "parse_attribute parse_type",
}

if TYPE_CHECKING:
    from pyopt.compiling import compile
    from pyopt.conversions.llvm import Lowering
    from pyopt.conversions.plugins import to_llvm
    from pyopt.conversions.structure import structural_patterns
    from pyopt.dialects.builtin import Module
    from pyopt.interpreter import (
        BadInput,
        CannotRun,
        Fault,
        compare_modules,
        kernel,
        meaning,
        run_function,
    )
    from pyopt.passes import Pass, option, run_pass, run_pipeline
    from pyopt.passes.plugins import PluginError, load_plugin
    from pyopt.reading import parse
    from pyopt.rewrite import (
        Converter,
        Decline,
        Replacement,
        Rewriter,
        apply_greedily,
        convert,
        pattern,
        producer,
    )
    from pyopt.syntax.parser import parse_attribute, parse_type
else:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                return globals().setdefault(name, getattr(import_module(f"pyopt.{home}"), name))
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

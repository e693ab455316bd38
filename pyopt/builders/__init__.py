"""Declarative builders: say how operands are indexed and what becomes of their elements.

Each gives a verified `linalg.generic`, or raises `ValueError` or `TypeError` and adds nothing.
"""

from pyopt.builders.elementwise import (
    add,
    cast,
    div,
    exp,
    log,
    max,
    min,
    mul,
    pointwise,
    select,
    sqrt,
    sub,
    tanh,
)
from pyopt.builders.formulas import compute, conv_nhwc, depthwise_conv_nhwc, matmul
from pyopt.builders.functions import Function
from pyopt.builders.operands import Access, New, Shaped, loops, symbols
from pyopt.builders.structured import generic
from pyopt.dialects.scalar import Scalar

__all__ = [
    "Access",
    "Function",
    "New",
    "Scalar",
    "Shaped",
    "add",
    "cast",
    "compute",
    "conv_nhwc",
    "depthwise_conv_nhwc",
    "div",
    "exp",
    "generic",
    "log",
    "loops",
    "matmul",
    "max",
    "min",
    "mul",
    "pointwise",
    "select",
    "sqrt",
    "sub",
    "symbols",
    "tanh",
]

"""Declarative builders: say how operands are indexed and what becomes of their elements.

Each gives a verified `linalg.generic`, or raises `ValueError` or `TypeError` and adds nothing.
"""

from pyopt.builders.elementwise import add as add
from pyopt.builders.elementwise import cast as cast
from pyopt.builders.elementwise import div as div
from pyopt.builders.elementwise import exp as exp
from pyopt.builders.elementwise import log as log
from pyopt.builders.elementwise import max as max
from pyopt.builders.elementwise import min as min
from pyopt.builders.elementwise import mul as mul
from pyopt.builders.elementwise import pointwise as pointwise
from pyopt.builders.elementwise import select as select
from pyopt.builders.elementwise import sqrt as sqrt
from pyopt.builders.elementwise import sub as sub
from pyopt.builders.elementwise import tanh as tanh
from pyopt.builders.formulas import compute as compute
from pyopt.builders.formulas import conv_nhwc as conv_nhwc
from pyopt.builders.formulas import depthwise_conv_nhwc as depthwise_conv_nhwc
from pyopt.builders.formulas import matmul as matmul
from pyopt.builders.functions import Function as Function
from pyopt.builders.operands import Access as Access
from pyopt.builders.operands import New as New
from pyopt.builders.operands import Shaped as Shaped
from pyopt.builders.operands import loops as loops
from pyopt.builders.operands import symbols as symbols
from pyopt.builders.structured import generic as generic
from pyopt.dialects.scalar import Scalar as Scalar

"""The ops by which a reduction may combine its terms in any order, and their neutral elements."""

import math
from collections.abc import Callable, Mapping

from pyopt.dialects.arith import arithmetic
from pyopt.dialects.arith.families import BinaryForm, FloatBinary
from pyopt.ir import Attribute, Operation, Type
from pyopt.ir.attributes import FloatAttr, IntegerAttr
from pyopt.ir.floats import Specials
from pyopt.ir.types import FloatType, IndexType, IntegerType

REDUCTION_OPS: Mapping[str, type[BinaryForm]] = {
    "addf": arithmetic.AddF,
    "mulf": arithmetic.MulF,
    "addi": arithmetic.AddI,
    "muli": arithmetic.MulI,
    "andi": arithmetic.AndI,
    "ori": arithmetic.OrI,
    "xori": arithmetic.XOrI,
    "maximumf": arithmetic.MaximumF,
    "maxnumf": arithmetic.MaxNumF,
    "maxs": arithmetic.MaxSI,
    "maxu": arithmetic.MaxUI,
    "minimumf": arithmetic.MinimumF,
    "minnumf": arithmetic.MinNumF,
    "mins": arithmetic.MinSI,
    "minu": arithmetic.MinUI,
}
"""By the names that atomic updates and parallel loops give them."""

_OF_WIDTH: Mapping[type[Operation], Callable[[int], int]] = {
    arithmetic.AddI: lambda width: 0,
    arithmetic.OrI: lambda width: 0,
    arithmetic.XOrI: lambda width: 0,
    arithmetic.MulI: lambda width: 1,
    arithmetic.AndI: lambda width: -1,
    arithmetic.MaxUI: lambda width: 0,
    arithmetic.MinUI: lambda width: -1,
    arithmetic.MaxSI: lambda width: -(1 << (width - 1)),
    arithmetic.MinSI: lambda width: (1 << (width - 1)) - 1,
}
_FLOATS: Mapping[type[Operation], float] = {
    arithmetic.AddF: 0.0,
    arithmetic.MulF: 1.0,
    arithmetic.MaximumF: -math.inf,
    arithmetic.MinimumF: math.inf,
    arithmetic.MaxNumF: -math.nan,
    arithmetic.MinNumF: math.nan,
}


def neutral_element(kind: type[Operation], type: Type, *, finite: bool = False) -> Attribute | None:
    """The scalar `e` for which `kind(x, e)` is `x`. With `finite`, no infinity may occur."""
    if kind in _OF_WIDTH and isinstance(type, IntegerType | IndexType):
        return IntegerAttr.of(_OF_WIDTH[kind](type.width), type)
    if kind not in _FLOATS or not isinstance(type, FloatType):
        return None
    number, format = _FLOATS[kind], type.format
    if math.isinf(number) and (finite or format.specials is not Specials.IEEE):
        return FloatAttr.of(format.largest if number > 0 else -format.largest, type)
    return FloatAttr.of(number, type)


def neutral_element_of(op: Operation) -> Attribute | None:
    """`neutral_element` for an op's kind and type, finite if its flags rule out infinities."""
    flags = op.fastmath.value if isinstance(op, FloatBinary) else ""
    finite = "ninf" in flags or "fast" in flags
    return neutral_element(type(op), op.operands[0].type, finite=finite) if op.operands else None

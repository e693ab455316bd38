"""The properties that say how loosely an op may compute, and how formats write them."""

from pyopt.ir.attribute_kinds import enum_kind, numbered_cases
from pyopt.ir.enums import FlagSet
from pyopt.ir.types import i32

FAST_MATH = FlagSet(
    "arith.fastmath",
    ("reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"),
    "::mlir::arith::FastMathFlags",
    separator=",",
    all="fast",
)
OVERFLOW = FlagSet("arith.overflow", ("nsw", "nuw"), "::mlir::arith::IntegerOverflowFlags", ", ")
ROUNDING_MODES = ("to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away")
ATOMIC_RMW_KINDS = (
    "addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu",
    "minimumf", "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori",
)  # fmt: skip

FAST_MATH_FLAGS = enum_kind(FAST_MATH, "Floating point fast math flags")
OVERFLOW_FLAGS = enum_kind(OVERFLOW, "Integer overflow arith flags")
ROUNDING_MODE = numbered_cases(ROUNDING_MODES, i32, "Floating point rounding mode")

FAST_MATH_CLAUSE = "(`fastmath` `` $fastmath^)?"
OVERFLOW_CLAUSE = "(`overflow` `` $overflow^)?"

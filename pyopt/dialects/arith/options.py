"""Properties that are written as words after the operands, such as `fastmath<fast>` and `exact`."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pyopt.ir import Attribute
from pyopt.ir.attributes import UNIT
from pyopt.ir.constraints import enum_kind, numbered_cases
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


class Option(NamedTuple):
    key: str  # of the property
    words: Sequence[str]  # with any of which it may start
    read: Callable[..., Attribute]  # from that word, and the flags in brackets after it
    spell: Callable[[Any], str]
    has_flags: bool = False


def _flags_option(key: str, word: str, flags: FlagSet) -> Option:
    return Option(
        key, [word], lambda _, *names: flags(*names), lambda set: f"{word}<{set.value}>", True
    )


FAST_MATH_OPTION = _flags_option("fastmath", "fastmath", FAST_MATH)
OVERFLOW_OPTION = _flags_option("overflowFlags", "overflow", OVERFLOW)
EXACT_OPTION = Option("isExact", ["exact"], lambda _: UNIT, lambda _: "exact")
ROUNDING_OPTION = Option("roundingmode", ROUNDING_MODES, ROUNDING_MODE.wrap, ROUNDING_MODE.unwrap)

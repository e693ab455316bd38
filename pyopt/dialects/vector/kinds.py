"""The ways in which reductions and products combine two elements."""

from pyopt.ir import Type
from pyopt.ir.constraints import case_kind
from pyopt.ir.enums import Enumeration
from pyopt.ir.types import FloatType, IntegerOrIndexType

_CASES = "add mul minui minsi minnumf maxui maxsi maxnumf and or xor maximumf minimumf"

COMBINING_KIND = Enumeration("vector.kind", _CASES.split(), "::mlir::vector::CombiningKind")
KIND = case_kind(COMBINING_KIND).called(
    "Kind of combining function for contractions and reductions"
)


def can_combine(kind: str, element: Type) -> bool:
    if kind in ("add", "mul"):
        return isinstance(element, FloatType | IntegerOrIndexType)
    return isinstance(element, FloatType if kind.endswith("f") else IntegerOrIndexType)

"""The ways in which reductions and products combine two elements."""

from pyopt.dialects import arith
from pyopt.ir import Operation, Type
from pyopt.ir.attribute_kinds import case_kind
from pyopt.ir.enums import Enumeration
from pyopt.ir.types import FloatType, IntegerOrIndexType, element_type

_CASES = "add mul minui minsi minnumf maxui maxsi maxnumf and or xor maximumf minimumf"

COMBINING_KIND = Enumeration("vector.kind", _CASES.split(), "::mlir::vector::CombiningKind")
KIND = case_kind(COMBINING_KIND).called(
    "Kind of combining function for contractions and reductions"
)


_INTEGER_COMBINERS: dict[str, type[arith.BinaryForm]] = {
    "add": arith.AddI,
    "mul": arith.MulI,
    "minui": arith.MinUI,
    "minsi": arith.MinSI,
    "maxui": arith.MaxUI,
    "maxsi": arith.MaxSI,
    "and": arith.AndI,
    "or": arith.OrI,
    "xor": arith.XOrI,
}
_FLOAT_COMBINERS: dict[str, type[arith.BinaryForm]] = {
    "add": arith.AddF,
    "mul": arith.MulF,
    "minnumf": arith.MinNumF,
    "maxnumf": arith.MaxNumF,
    "minimumf": arith.MinimumF,
    "maximumf": arith.MaximumF,
}


def can_combine(kind: str, element: Type) -> bool:
    if kind in ("add", "mul"):
        return isinstance(element, FloatType | IntegerOrIndexType)
    return isinstance(element, FloatType if kind.endswith("f") else IntegerOrIndexType)


def combiner(kind: str, type: Type) -> type[arith.BinaryForm]:
    """The op that combines two values of this type in this way."""
    is_float = isinstance(element_type(type), FloatType)
    return (_FLOAT_COMBINERS if is_float else _INTEGER_COMBINERS)[kind]


def combining_kind(op: Operation) -> str | None:
    """The reverse of `combiner`."""
    kinds = (*_INTEGER_COMBINERS.items(), *_FLOAT_COMBINERS.items())
    return next((kind for kind, combiner in kinds if isinstance(op, combiner)), None)

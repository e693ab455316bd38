"""`!tosa.shape`, and the types that operands may have."""

import re

from pyopt.ir import Type, Value
from pyopt.ir.constraints import FLOAT, I1, TypeConstraint, instance_of
from pyopt.ir.types import (
    AnyTensorType,
    FloatType,
    IntegerType,
    OpaqueType,
    TensorType,
    element_type,
    i8,
    i16,
    i32,
    i64,
    shape_of,
)
from pyopt.syntax import DialectType

_QUANTIZED = re.compile(r"\w+<\s*[iu](\d+)")


class ShapeType(DialectType, name="tosa.shape"):
    """A list of `rank` integers that is known when compiling."""

    syntax = "`<` $rank `>`"

    rank: int

    def verify(self) -> None:
        if self.rank < 0:
            raise ValueError(f"invalid rank (must be >= 0): {self.rank}")


def length_of(shape: Value) -> int:
    """How many integers a `!tosa.shape` holds."""
    assert isinstance(shape.type, ShapeType)
    return shape.type.rank


def storage_type(element: Type) -> Type:
    """The integer type that holds a `!quant.uniform<i8:f32, ...>`. Any other type is itself."""
    is_quantized = isinstance(element, OpaqueType) and element.dialect == "quant"
    found = is_quantized and _QUANTIZED.match(str(element).removeprefix("!quant."))
    return IntegerType(int(found[1])) if found else element


def stored_element(value: Value) -> Type:
    return storage_type(element_type(value.type))


def have_equal_widths(first: Type, second: Type) -> bool:
    """Whether both are integers, or are stored as integers, of one width."""
    a, b = storage_type(first), storage_type(second)
    return isinstance(a, IntegerType) and isinstance(b, IntegerType) and a.width == b.width


def fits_element(number: Type, element: Type) -> bool:
    """Whether an attribute of the first type can give a value of the second."""
    is_quantized = storage_type(element) is not element
    return have_equal_widths(number, element) if is_quantized else number is element


def _is_number(type: Type) -> bool:
    stored = storage_type(type)
    return stored.signedness != "s" if isinstance(stored, IntegerType) else FLOAT.accepts(stored)


def integer_among(*types: IntegerType) -> TypeConstraint:
    description = " or ".join(f"{type.width}-bit signless integer" for type in types)
    return TypeConstraint(description, lambda type: type in types)


_NUMBER = TypeConstraint("number", _is_number)
_PLAIN_NUMBER = TypeConstraint(
    "unsigned integer or signless integer or floating-point",
    lambda type: isinstance(type, IntegerType | FloatType) and _is_number(type),
)


def _tensor_of(element: TypeConstraint) -> TypeConstraint:
    """No tensor of tosa's is empty."""
    return TypeConstraint(
        f"tosa-conformant tensor of {element.description} values",
        lambda type: (
            isinstance(type, AnyTensorType)
            and element.accepts(type.element)
            and 0 not in shape_of(type)
        ),
    )


def _ranked(description: str, ranks: range, element: TypeConstraint = _NUMBER) -> TypeConstraint:
    """A tensor of one of these ranks, or of unknown rank."""
    tensor = _tensor_of(element)
    return TypeConstraint(
        description,
        lambda type: (
            tensor.accepts(type) and (not isinstance(type, TensorType) or type.rank in ranks)
        ),
    )


def tensor_of_rank(rank: int, element: TypeConstraint = _NUMBER) -> TypeConstraint:
    description = f"{rank}D tensor of {element.description} values"
    description = f"{rank}-d tosa-conformant tensor" if element is _NUMBER else description
    return _ranked(description, range(rank, rank + 1), element)


def _scalar_of(element: TypeConstraint) -> TypeConstraint:
    tensor = _tensor_of(element)
    return TypeConstraint(
        f"tosa-conformant unranked tensor of {element.description} values or "
        f"tosa-conformant scalar tensor of {element.description} values",
        lambda type: (
            tensor.accepts(type) and (not isinstance(type, TensorType) or type.shape == (1,))
        ),
    )


def shape_of_rank(rank: int) -> TypeConstraint:
    return TypeConstraint(f"Tosa shape type of rank {rank}", lambda type: type is ShapeType(rank))


SHAPE = instance_of(ShapeType, "Shape with static rank and Index element type")
NUMBERS = _tensor_of(_NUMBER)
FLOATS = _tensor_of(FLOAT)
BOOLEANS = _tensor_of(I1)
WIDE_INTEGERS = _tensor_of(integer_among(i32, i64))
NUMBERS_WITH_AXES = _ranked("tosa-conformant tensor of at least rank 1", range(1, 2**31))
INDICES = tensor_of_rank(2, integer_among(i32, i64))
MULTIPLIERS = tensor_of_rank(1, integer_among(i16, i32))
SHIFTS = tensor_of_rank(1, integer_among(i8))
ONE_NUMBER = _scalar_of(_NUMBER)
ONE_SHIFT = _scalar_of(integer_among(i8))
ZERO_POINT = _scalar_of(_PLAIN_NUMBER)

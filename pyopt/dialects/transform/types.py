"""What a value of a script stands for: ops of the payload, values of the payload, or attributes."""

from collections.abc import Iterable

from pyopt.ir import Type
from pyopt.ir.constraints import TypeConstraint, exactly
from pyopt.ir.types import IntegerType, OpaqueType
from pyopt.syntax import DialectType


class TransformType(DialectType):
    pass


class HandleType(TransformType):
    """Stands for a list of ops."""


class ValueHandleType(TransformType):
    """Stands for a list of values."""


class ParameterType(TransformType):
    """Stands for a list of attributes."""


class AnyOpType(HandleType, name="transform.any_op"):
    pass


class OpType(HandleType, name="transform.op"):
    syntax = "`<` $op_name `>`"

    op_name: str


class AnyValueType(ValueHandleType, name="transform.any_value"):
    pass


class AnyParamType(ParameterType, name="transform.any_param"):
    pass


class AffineMapParamType(ParameterType, name="transform.affine_map"):
    pass


class TypeParamType(ParameterType, name="transform.type"):
    pass


class ParamType(ParameterType, name="transform.param"):
    syntax = "`<` $type `>`"

    type: Type

    def verify(self) -> None:
        if not isinstance(self.type, IntegerType) or self.type.width > 64:
            raise ValueError("only supports integer types with width <=64")


def is_parameter(type: Type) -> bool:
    return isinstance(type, ParameterType)


def sorts_of(types: Iterable[Type]) -> list[tuple[bool, bool]]:
    """Equal for types that all stand for ops, all for values, or all for attributes."""
    return [(is_parameter(type), isinstance(type, ValueHandleType)) for type in types]


def handle_to(name: str) -> TypeConstraint:
    return exactly(OpType(name), f"Transform IR handle to {name} operations")


def _is_ours(type: Type) -> bool:
    """Whether it is a type of the transform dialect, even one that pyopt does not define."""
    is_opaque = isinstance(type, OpaqueType) and type.dialect == "transform"
    return is_opaque or isinstance(type, TransformType)


HANDLE = TypeConstraint(
    "TransformHandleTypeInterface instance",
    lambda type: isinstance(type, HandleType) or type is OpaqueType("pdl", "operation"),
)
VALUE_HANDLE = TypeConstraint(
    "TransformValueHandleTypeInterface instance", lambda type: isinstance(type, ValueHandleType)
)
PARAMETER = TypeConstraint("TransformParamTypeInterface instance", is_parameter)
ANY_HANDLE = (HANDLE | VALUE_HANDLE).called("any transform handle")
HANDLE_OR_PARAMETER = TypeConstraint(
    "any transform handle or parameter", lambda type: _is_ours(type) or HANDLE.accepts(type)
)

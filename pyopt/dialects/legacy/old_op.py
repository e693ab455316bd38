"""Ops that exist only between reading a file and upgrading it."""

from typing import TypeVar

from pyopt.ir import Operation, Type
from pyopt.ir.schema import Schema
from pyopt.ir.types import AnyMemRefType, MemRefType, TensorType, UnrankedTensorType
from pyopt.rewrite import PatternSet
from pyopt.syntax import CustomOp, Reader

OpT = TypeVar("OpT", bound=Operation)

OLD_OPS: dict[str, type["OldOp"]] = {}

upgrades = PatternSet()
"""Patterns from old IR to today's. They run before the verifier, so they take nothing on trust."""


class OldOp(CustomOp):
    """`class X(OldOp, today.Op, was="old.name")` is read in the same form as today's op."""

    def __init_subclass__(cls, was: str = "") -> None:
        super().__init_subclass__()
        if was:
            cls.name, cls.dialect = was, was.partition(".")[0]
            cls.schema = Schema(cls, cls.__mro__[: cls.__mro__.index(Operation)])
            OLD_OPS[was] = cls

    def verify_self(self) -> None:
        raise self.error("no longer exists, and this use of it has no equivalent today")


def renamed(op: Operation, kind: type[OpT]) -> OpT:
    """An op of another kind, which takes over this one's operands, attributes and regions."""
    regions = [region.take_blocks() for region in op.regions]
    return kind(op.operands, op.result_types, op.all_attributes, regions)


def tensor_like(reader: Reader, type: Type) -> Type:
    """The tensor type that old forms left out, since it follows from the memref's."""
    if not isinstance(type, AnyMemRefType):
        raise reader.error(f"expected a memref type, but found '{type}'")
    if isinstance(type, MemRefType):
        return TensorType(type.shape, type.element)
    return UnrankedTensorType(type.element)

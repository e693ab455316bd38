"""What all transform ops share: handles to payload ops, and their most common forms."""

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple, Self

from pyopt.ir import Block, Region, Type
from pyopt.ir.constraints import TypeConstraint
from pyopt.ir.fields import Operand
from pyopt.ir.types import FunctionType, OpaqueType
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, ValueRef, rule


def _transform_type(type: Type) -> tuple[str, str]:
    """The two parts of `!transform.kind<argument>`. Either may be empty."""
    if not isinstance(type, OpaqueType) or type.dialect != "transform":
        return "", ""
    kind, _, argument = type.body.partition("<")
    return kind, argument.removesuffix(">").strip()


def handle_op_name(type: Type) -> str | None:
    """The name that `!transform.op<"name">` requires of its payload."""
    kind, argument = _transform_type(type)
    return argument.strip('"') if kind == "op" else None


def is_parameter(type: Type) -> bool:
    """Whether a value of this type stands for attributes, and not for ops."""
    return _transform_type(type)[0] in ("param", "any_param")


def parameter_type_name(type: Type) -> str | None:
    """The type that `!transform.param<type>` requires of its integers."""
    kind, argument = _transform_type(type)
    return argument if kind == "param" else None


HANDLE = TypeConstraint(
    "TransformHandleTypeInterface instance",
    lambda type: _transform_type(type)[0] in ("op", "any_op"),
)
PARAMETER = TypeConstraint("TransformParamTypeInterface instance", is_parameter)
HANDLE_OR_PARAMETER = TypeConstraint(
    "any transform handle or parameter", lambda type: bool(_transform_type(type)[0])
)


class Signature(NamedTuple):
    """The `{attributes} : type` with which nearly every transform op ends."""

    attributes: Attributes
    type: Type

    def function(self, reader: Reader) -> FunctionType:
        return reader.expect(self.type, FunctionType)


@rule
def transform_signature(reader: Reader, attributes: Attributes, type: Type) -> Signature:
    return Signature(attributes, type)


class TransformOp(CustomOp):
    """A step of a transform script. Its operands and results are handles to ops of the payload."""

    consumes: ClassVar[Sequence[int]] = ()  # the operands whose payload it may destroy
    allows_repeated_targets: ClassVar[bool] = False  # in a handle that it consumes
    in_syntax: ClassVar[Sequence[str]] = ()  # the properties that are not printed in `{...}`

    def consumed_operands(self) -> Sequence[int]:
        return self.consumes

    def is_in_syntax(self, key: str) -> bool:
        return key in self.in_syntax

    def print_attributes(self, p: Printer) -> str:
        return p.attributes(self, *(key for key in self.properties if not self.is_in_syntax(key)))

    def print_signature(self, p: Printer) -> str:
        return f"{self.print_attributes(p)} : {p.signature(self)}"

    @classmethod
    def from_signature(
        cls, reader: Reader, refs: Sequence[ValueRef] | None, signature: Signature, **fields: object
    ) -> Self:
        """The op whose operand and result types a function type gives, with these properties."""
        type = signature.function(reader)
        op = cls(reader.values(refs, type.inputs), type.results, signature.attributes)
        for name, value in fields.items():
            setattr(op, name, value)
        return op


class ApplyForm(TransformOp):
    """`op to %target {region} : type`"""

    form = "_TRANSFORM_APPLY"

    target = Operand(HANDLE)

    @classmethod
    def parse(cls, reader: Reader, target: ValueRef, *parts: Any) -> Self:
        *regions, (attributes, type) = parts
        regions = [region if region.blocks else Region(Block()) for region in regions]
        return cls([reader.value(target, type)], (), attributes, regions)

    def print(self, p: Printer) -> str:
        regions = "".join(f" {p.region(region)}" for region in self.regions)
        return f" to {p[self.target]}{regions}{self.print_attributes(p)} : {p[self.target.type]}"


class OptionalOperandsForm(TransformOp):
    """`op %a, %b : type, type`, or nothing at all"""

    form = "_TRANSFORM_OPTIONAL"

    @classmethod
    def parse(
        cls,
        reader: Reader,
        refs: list[ValueRef] | None,
        attributes: Attributes,
        types: list[Type] | None,
    ) -> Self:
        return cls(reader.values(refs, types), (), attributes)

    def print(self, p: Printer) -> str:
        types = f" : {p.types(self.operands)}" if self.operands else ""
        return f" {p.join(self.operands)}{self.print_attributes(p)}{types}"

"""What tosa's operators share: their syntax, and a rule for the shape of their results."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

from pyopt.dialects.tosa.shapes import Shape, known_shape, spell_shape, tensor_type
from pyopt.dialects.tosa.types import ShapeType
from pyopt.ir import Attribute, Effect, Type, Value
from pyopt.ir.attribute_kinds import AttributeKind, case_kind
from pyopt.ir.enums import EnumAttr, Enumeration
from pyopt.ir.fields import Property
from pyopt.ir.spelling import name_or_quoted
from pyopt.ir.types import NoneType, ShapedType, compatible_sizes, element_type
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, rule
from pyopt.syntax.formats.notations import Dictionary
from pyopt.syntax.rules.attributes import attributes
from pyopt.syntax.tokens import Token

NAN_MODE = Enumeration("tosa.nan_mode", ["PROPAGATE", "IGNORE"])
RESIZE_MODE = Enumeration("tosa.resize_mode", ["NEAREST_NEIGHBOR", "BILINEAR"])
ROUNDING_MODE = Enumeration("tosa.rounding_mode", ["SINGLE_ROUND", "INEXACT_ROUND", "DOUBLE_ROUND"])
_MODES = {"nan_mode": NAN_MODE, "mode": RESIZE_MODE, "rounding_mode": ROUNDING_MODE}


def mode_kind(modes: Enumeration, what: str) -> AttributeKind[str]:
    return case_kind(modes).called(f"Supported {what}")


@rule
def tosa_mode(reader: Reader, key: Token, word: Token) -> tuple[Token, Attribute]:
    if key.value not in _MODES:
        raise reader.error_at(word.offset, "expected attribute value")
    if word.value not in _MODES[key.value].cases:
        raise reader.error(f"invalid {key.value} value: {word.value}", word)
    return key, _MODES[key.value](word.value)


class Modes(Dictionary):
    """A dictionary in which a mode is a bare word: `{nan_mode = IGNORE}`."""

    def __init__(self) -> None:
        self.rule = "[tosa_entries]"

    def read(self, reader: Reader, entries: list[Any] | None) -> Attributes:
        return attributes(reader, entries)

    def write(self, p: Printer, entries: Mapping[str, Attribute]) -> str:
        texts = []
        for key, value in sorted(entries.items()):
            if isinstance(value, EnumAttr) and value.enumeration is _MODES.get(key):
                texts.append(f"{key} = {value.value}")
            else:
                texts.append(f"{name_or_quoted(key)} = {p[value]}")
        return f" {{{', '.join(texts)}}}" if texts else ""


class Operator(CustomOp):
    """An op whose results have a shape that follows from its operands and properties.

    `create` works out a result type that is left out, or that is given as an element type alone.
    """

    syntax = "operands attr-dict `:` functional-type(operands, results)"
    effects = Effect.NONE

    # The sizes of a result that must agree with `infer_shape`. Upstream's verdicts decide which.
    checked_axes: ClassVar[slice | None] = slice(None)

    def infer_shape(self) -> Shape:
        """As much of the shape of each result as can be known."""
        return known_shape(self.operands[0])

    def infer_element(self) -> Type:
        return element_type(self.operands[0].type)

    @classmethod
    def build(cls, attributes: Attributes = None, /, **fields: Any) -> Self:
        given = {group.name: fields.get(group.name) or NoneType() for group in cls.schema.results}
        op = super().build(attributes, **fields | given)
        for result in op.results:
            if not isinstance(result.type, ShapedType):
                element = op.infer_element() if result.type is NoneType() else result.type
                result.type = tensor_type(op.infer_shape(), element)
        return op

    def verify_operands(self) -> None:
        """All but the shape of the results. `infer_shape` may rely on these checks."""

    def verify_self(self) -> None:
        for operand in self.operands:
            if isinstance(operand.type, ShapeType) and not _is_resolvable(operand):
                raise self.error("shape operand is not compile time resolvable")
        self.verify_operands()
        if (axes := self.checked_axes) is None or (inferred := self.infer_shape()) is None:
            return
        for shape in map(known_shape, self.results):
            if shape is None:
                continue
            if len(shape) != len(inferred) or not compatible_sizes(shape[axes], inferred[axes]):
                raise self.error(
                    f"expected a result of shape {spell_shape(inferred)}, got {spell_shape(shape)}"
                )


def _is_resolvable(shape: Value) -> bool:
    return shape.owner is not None and shape.owner.dialect == "tosa"


class HasModes(CustomOp):
    syntax = "operands custom<Modes>(attr-dict) `:` functional-type(operands, results)"
    notations = (Modes,)


class HasNanMode(HasModes):
    """It compares floats, and either propagates NaN or ignores it."""

    nan_mode = Property(mode_kind(NAN_MODE, "NaN propagation strategies"), default="PROPAGATE")

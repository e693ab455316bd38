"""The shapes that computations come in. The math and complex dialects build on them too."""

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple, Self

from pyopt.dialects.arith.options import FAST_MATH, FAST_MATH_FLAGS, FAST_MATH_OPTION, Option
from pyopt.ir import Effect, Operation, Type, Value
from pyopt.ir.constraints import FLOAT, I1, INDEX, SIGNLESS_INTEGER
from pyopt.ir.fields import Operand, Property, Result
from pyopt.ir.traits import Trait, elementwise, holds
from pyopt.ir.type_rules import inference_error, same_operands_and_result_type
from pyopt.ir.types import i1, with_element
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, Token, ValueRef, rule

BOOL_LIKE = I1.like("bool-like")
INTEGER_LIKE = (SIGNLESS_INTEGER | INDEX).like("signless-integer-like")
FLOAT_LIKE = FLOAT.like("floating-point-like")

Signature = tuple[Sequence[Type], Sequence[Type]]
"""The types of an op's operands, and of its results."""


class Options(NamedTuple):
    """What stands between the operands and the types."""

    words: Sequence[tuple[Token, list[Token] | None]]
    attributes: Attributes


@rule
def arith_options(reader: Reader, *parts: Any) -> Options:
    return Options(parts[:-1], parts[-1])


def has_type_of_first_operand(op: Operation) -> None:
    if op.result.type is not (inferred := op.operands[0].type):
        raise inference_error(op, [inferred])


ONE_TYPE: Sequence[Trait] = (same_operands_and_result_type, elementwise, has_type_of_first_operand)
gives_booleans = holds(
    "result type has i1 element type and same shape as operands",
    lambda op: op.result.type is with_element(op.operands[0].type, i1),
)


class Computation(CustomOp):
    """`%r = op %a, %b option<flag> : type`: a function of its operands, element by element."""

    form = "_ARITH_COMPUTE"
    effects = Effect.NONE
    traits = ONE_TYPE

    options: ClassVar[Sequence[Option]] = ()  # in the order in which they are written
    shown: ClassVar[Sequence[str]] = ()  # properties that are written in the dictionary instead
    type_counts: ClassVar[Sequence[int]] = (1,)  # how many types may follow the colon

    @classmethod
    def signature(cls, reader: Reader, types: Sequence[Type]) -> Signature:
        """What the types after the colon stand for."""
        return [types[0]] * len(cls.schema.operands), [types[0]] * len(cls.schema.results)

    def written_types(self) -> Sequence[Type]:
        """The reverse of `signature`."""
        return [self.operands[0].type]

    @classmethod
    def parse(cls, reader: Reader, *parts: Any) -> Self:
        return cls.read(reader, *parts)

    @classmethod
    def read(
        cls, reader: Reader, refs: Sequence[ValueRef], options: Options, types: Sequence[Type]
    ) -> Self:
        if len(refs) != len(cls.schema.operands):
            wanted = "," if len(refs) < len(cls.schema.operands) else ":"
            raise reader.error_at(refs[-1].offset, f"expected '{wanted}'")
        attributes = cls._read_options(reader, options) if options.words else options.attributes
        if len(types) not in cls.type_counts:
            wanted = "','" if len(types) < cls.type_counts[0] else "operation name in quotes"
            raise reader.error_here(f"expected {wanted}")
        operand_types, result_types = cls.signature(reader, types)
        return cls(reader.values(refs, operand_types), result_types, attributes)

    @classmethod
    def _read_options(cls, reader: Reader, written: Options) -> Attributes:
        attributes, remaining = dict(written.attributes or {}), iter(cls.options)
        for word, flags in written.words:
            option = next((each for each in remaining if word.value in each.words), None)
            if option is None or (flags and not option.has_flags):
                raise reader.error_at(word.offset, "expected ':'")
            if option.has_flags and not flags:
                raise reader.error_at(word.offset, "expected '<'")
            try:
                attributes[option.key] = option.read(word.value, *(f.value for f in flags or ()))
            except ValueError as error:
                raise reader.error(str(error), word) from None
        return attributes

    def print(self, p: Printer) -> str:
        return f" {p.join(self.operands)}{self.print_options(p)} : {p.join(self.written_types())}"

    def print_options(self, p: Printer) -> str:
        text, defaults = "", self.schema.defaults
        for option in self.options:
            if (value := self.properties.get(option.key)) is not defaults.get(option.key):
                text += f" {option.spell(value)}"
        return text + p.attributes(self, *self.shown)

    @classmethod
    def check_written_type(cls, reader: Reader, type: Type) -> None:
        """For forms that derive other types from the first operand's, which must then be valid."""
        operand = cls.schema.operands[0]
        if not operand.constraint.accepts(type):
            wanted = operand.constraint.description
            raise reader.error(f"'{operand.name}' must be {wanted}, but got '{type}'")


class WithFastMath(Computation):
    options: ClassVar[Sequence[Option]] = (FAST_MATH_OPTION,)

    fastmath = Property(FAST_MATH_FLAGS, default=FAST_MATH())


class Unary(Computation):
    operand = Operand()

    @classmethod
    def create(cls, operand: Value, **properties: Any) -> Self:
        return cls.build(operand=operand, result=operand.type, **properties)


class Binary(Computation):
    lhs = Operand()
    rhs = Operand()

    @classmethod
    def create(cls, lhs: Value, rhs: Value, **properties: Any) -> Self:
        return cls.build(lhs=lhs, rhs=rhs, result=lhs.type, **properties)


class IntegerUnary(Unary):
    operand = Operand(INTEGER_LIKE)
    result = Result(INTEGER_LIKE)


class IntegerBinary(Binary):
    lhs = Operand(INTEGER_LIKE)
    rhs = Operand(INTEGER_LIKE)
    result = Result(INTEGER_LIKE)


class FloatUnary(Unary, WithFastMath):
    operand = Operand(FLOAT_LIKE)
    result = Result(FLOAT_LIKE)


class FloatBinary(Binary, WithFastMath):
    lhs = Operand(FLOAT_LIKE)
    rhs = Operand(FLOAT_LIKE)
    result = Result(FLOAT_LIKE)

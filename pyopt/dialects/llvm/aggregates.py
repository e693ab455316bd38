"""Taking structs, arrays and vectors apart, and putting them together."""

from collections.abc import Sequence
from typing import Self

from pyopt.dialects.llvm.types import AGGREGATE, ANY_TYPE, VECTOR, member_at
from pyopt.ir import Effect, Value
from pyopt.ir.attribute_kinds import I32_ARRAY, I64_ARRAY
from pyopt.ir.constraints import SIGNLESS_INTEGER
from pyopt.ir.fields import Operand, Property, Result
from pyopt.ir.type_rules import all_types_match, derived
from pyopt.syntax import CustomOp


def _position_fits(op: "ExtractValue | InsertValue") -> None:
    for depth, index in enumerate(op.position, 1):
        if member_at(op.container.type, op.position[:depth]) is None:
            raise op.error(f"position out of bounds: {index}")


class ExtractValue(CustomOp, name="llvm.extractvalue"):
    """Reads one member of a struct or an array."""

    syntax = "$container `` $position attr-dict `:` type($container) ` `"
    traits = (
        _position_fits,
        derived(
            "the result has the type of the member at the position",
            result=lambda container, position: member_at(container, position),
        ),
    )
    effects = Effect.NONE

    container = Operand(AGGREGATE)
    position = Property(I64_ARRAY)
    result = Result(ANY_TYPE)

    @classmethod
    def create(cls, container: Value, position: Sequence[int]) -> Self:
        """The general `create`, only faster: lowering a memref makes a great many of these."""
        type = member_at(container.type, position)
        assert type, f"{container.type} has no member at {position}"
        return cls((container,), (type,), {"position": I64_ARRAY.wrap(position)})


class InsertValue(CustomOp, name="llvm.insertvalue"):
    """A struct or an array with one member replaced."""

    syntax = "$value `,` $container `` $position attr-dict `:` type($container) ` `"
    traits = (
        _position_fits,
        all_types_match("container", "result", called=("container", "res")),
        derived(
            "the value has the type of the member at the position",
            value=lambda container, position: member_at(container, position),
        ),
    )
    effects = Effect.NONE

    container = Operand(AGGREGATE)
    value = Operand(ANY_TYPE)
    position = Property(I64_ARRAY)
    result = Result(AGGREGATE)

    @classmethod
    def create(cls, container: Value, value: Value, position: Sequence[int]) -> Self:
        """The general `create`, only faster, as for `ExtractValue`."""
        return cls((container, value), (container.type,), {"position": I64_ARRAY.wrap(position)})


class ExtractElement(CustomOp, name="llvm.extractelement"):
    """Reads one element of a vector."""

    syntax = "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)"
    traits = (
        derived("result type matches vector element type", result=lambda vector: vector.element),
    )
    effects = Effect.NONE

    vector = Operand(VECTOR)
    position = Operand(SIGNLESS_INTEGER)
    result = Result(ANY_TYPE)


class InsertElement(CustomOp, name="llvm.insertelement"):
    """A vector with one element replaced."""

    syntax = "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)"
    traits = (
        derived("argument type matches vector element type", value=lambda vector: vector.element),
        all_types_match("result", "vector", called=("res", "vector")),
    )
    effects = Effect.NONE

    vector = Operand(VECTOR)
    value = Operand(ANY_TYPE)
    position = Operand(SIGNLESS_INTEGER)
    result = Result(VECTOR)


class ShuffleVector(CustomOp, name="llvm.shufflevector"):
    """Picks elements from two vectors.

    In the mask, -1 stands for poison.
    """

    syntax = "$first `,` $second $mask attr-dict `:` type($first) ` `"
    traits = (
        all_types_match("first", "second", called=("v1", "v2")),
        derived(result=lambda first, mask: first.with_shape([len(mask)]) if mask else None),
    )
    effects = Effect.NONE

    first = Operand(VECTOR)
    second = Operand(VECTOR)
    mask = Property(I32_ARRAY)
    result = Result(VECTOR)

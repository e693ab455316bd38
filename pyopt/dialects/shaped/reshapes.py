"""Ops that keep the elements and their order, and change the shape."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Self

from pyopt.ir import DYNAMIC, Effect, Mixed, Type, Value
from pyopt.ir.attribute_kinds import I64, I64_ARRAY, array_of
from pyopt.ir.fields import MixedOperands, Operand, Property, Result
from pyopt.ir.types import RankedType, compatible_sizes, element_type
from pyopt.syntax import CustomOp, Notation, Printer, Reader

Groups = Sequence[Sequence[int]]
"""A reassociation: for each collapsed dimension, the run of expanded ones that it stands for."""

_GROUPS = array_of(array_of(I64, ""), "Array of 64-bit integer array attributes")


@lru_cache(256)
def _spelled(groups: Groups) -> str:
    return str([list(group) for group in groups])


class Lists(Notation):
    """`[[0, 1], [2]]`"""

    rule = "integer_lists"

    def read(self, reader: Reader, groups: Groups | None) -> Groups:
        return groups or ()

    def write(self, p: Printer, groups: Groups) -> str:
        return _spelled(groups)


class Reassociation(CustomOp):
    """A reshape that merges or splits runs of neighbouring dimensions."""

    notations = (Lists,)
    effects = Effect.NONE

    source = Operand()
    groups = Property(_GROUPS, "reassociation")
    result = Result()

    @property
    def expanded(self) -> Value:
        """The source or the result: the one of higher rank."""
        raise NotImplementedError

    @property
    def collapsed(self) -> Value:
        return self.result if self.expanded is self.source else self.source


class Collapse(Reassociation):
    syntax = "$source custom<Lists>($groups) attr-dict `:` type($source) `into` type($result)"

    @property
    def expanded(self) -> Value:
        return self.source


class Expand(Reassociation):
    syntax = """
        $source custom<Lists>($groups) `output_shape` $output_shape
        attr-dict `:` type($source) `into` type($result)
    """
    form = "_EXPAND"

    output_shape = MixedOperands("static_output_shape")

    @property
    def expanded(self) -> Value:
        return self.result

    @classmethod
    def create(
        cls, source: Value, groups: Groups, type: Type, output_shape: Sequence[Mixed] | None = None
    ) -> Self:
        """A static type needs no `output_shape`."""
        if output_shape is None:
            assert isinstance(type, RankedType) and type.is_static
            output_shape = type.shape
        return cls.build(source=source, groups=groups, output_shape=output_shape, result=type)

    @property
    def sizes(self) -> list[Mixed]:
        """The result's sizes: `output_shape`, but with an integer wherever the type has one."""
        pairs = zip(self.result.ranked_type.shape, self.output_shape, strict=True)
        return [given if static == DYNAMIC else static for static, given in pairs]

    @property
    def has_stale_sizes(self) -> bool:
        """Whether `output_shape` contradicts the result's type, which the verifier lets pass."""
        given = I64_ARRAY.unwrap(self.properties["static_output_shape"])
        return not compatible_sizes(given, self.result.ranked_type.shape)

    def verify_output_shape(self, noun: str) -> None:
        """There is an entry for each dimension, and a value for each entry that needs one."""
        static = I64_ARRAY.unwrap(self.properties["static_output_shape"])
        if len(static) != (rank := self.result.ranked_type.rank):
            raise self.error(
                f"expected number of static shape {noun} to be equal to the output rank ({rank}) "
                f"but found {len(static)} inputs instead"
            )
        if (wanted := static.count(DYNAMIC)) != (found := len(self.operands) - 1):
            raise self.error(
                "mismatch in dynamic dims in output_shape and static_output_shape: "
                f"static_output_shape has {wanted} dynamic dims "
                f"while output_shape has {found} values"
            )


class Reshape(CustomOp):
    """A reshape whose new sizes are the elements of its `shape` operand."""

    syntax = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)"
    result_name = "reshape"
    effects = Effect.NONE

    source = Operand()
    shape = Operand()
    result = Result()

    def verify_element_types(self, noun: str) -> None:
        if element_type(self.source.type) is not element_type(self.result.type):
            raise self.error(
                f"element types of source and destination {noun} types should be the same"
            )

    def verify_shape_length(self, noun: str) -> None:
        """A ranked result needs as many sizes as it has dimensions."""
        if not isinstance(result := self.result.type, RankedType):
            return
        [length] = self.shape.ranked_type.shape
        if length == DYNAMIC:
            raise self.error(
                "cannot use shape operand with dynamic length to reshape to "
                f"statically-ranked {noun} type"
            )
        if length != result.rank:
            raise self.error(f"length of shape operand differs from the result's {noun} rank")


def collapsed_shape(shape: Sequence[int], groups: Groups) -> tuple[int, ...]:
    runs = ([shape[dim] for dim in group] for group in groups)
    return tuple([DYNAMIC if DYNAMIC in run else math.prod(run) for run in runs])

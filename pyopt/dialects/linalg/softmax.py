"""Softmax, which is several loop nests and so not a structured op."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyopt.dialects.shaped import DestinationStyle, sizes_of, tied_result_types
from pyopt.ir import Effect, Mixed
from pyopt.ir.attribute_kinds import I64
from pyopt.ir.constraints import RANKED_TENSOR, SHAPED
from pyopt.ir.fields import Operand, Property, Results
from pyopt.ir.traits import holds
from pyopt.ir.type_rules import by_default
from pyopt.ir.types import AnyMemRefType, compatible_sizes, shape_of
from pyopt.syntax import CustomOp

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


class Softmax(CustomOp, DestinationStyle, name="linalg.softmax"):
    """The softmax along one dimension."""

    syntax = """
        attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)`
        `outs` `(` $init `:` type($init) `)` (`->` type($outputs)^)?
    """
    traits = (
        holds(
            "input and output have same element type",
            lambda op: op.input.type.element is op.init.type.element,
        ),
        by_default(outputs=lambda init: tied_result_types([init])),
    )

    input = Operand(SHAPED)
    init = Operand(SHAPED)
    dimension = Property(I64)
    outputs = Results(RANKED_TENSOR)

    def result_sizes(self, builder: Builder) -> list[list[Mixed]]:
        return [sizes_of(builder, self.input)]

    def own_effects(self) -> Effect:
        if isinstance(self.init.type, AnyMemRefType):
            return Effect.READ | Effect.WRITE
        return Effect.READ if isinstance(self.input.type, AnyMemRefType) else Effect.NONE

    def verify_self(self) -> None:
        shape = shape_of(self.input.type)
        if not compatible_sizes(shape, shape_of(self.init.type)):
            raise self.error("incompatible output shape")
        if not 0 <= self.dimension < len(shape):
            raise self.error("incorrect dimension specified")
        self.verify_destinations()

"""Softmax, which is several loop nests and so not a structured op."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

from pyopt.dialects.linalg.generic import ParsedClause
from pyopt.dialects.linalg.structured import print_operands
from pyopt.dialects.shaped import DestinationStyle, sizes_of
from pyopt.ir import Effect, Mixed, Type
from pyopt.ir.constraints import I64, RANKED_TENSOR, SHAPED
from pyopt.ir.fields import Operand, Property, Results
from pyopt.ir.traits import holds
from pyopt.ir.types import AnyMemRefType, ShapedType, compatible_sizes, shape_of
from pyopt.syntax import Attributes, CustomOp, Printer, Reader

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


class Softmax(CustomOp, DestinationStyle, name="linalg.softmax"):
    form = "_LINALG_SOFTMAX"
    traits = (
        holds(
            "input and output have same element type",
            lambda op: op.input.type.element is op.init.type.element,
        ),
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

    @classmethod
    def parse(
        cls,
        reader: Reader,
        attributes: Attributes,
        dimension: int,
        ins: ParsedClause,
        outs: ParsedClause,
        results: list[Type] | None,
    ) -> Self:
        match ins, outs:
            case [[input]], [[init]]:
                reader.expect(input.type, ShapedType)
                reader.expect(init.type, ShapedType)
                fields = {"input": input, "init": init, "outputs": results}
                return cls.build(attributes, dimension=dimension, **fields)
        raise reader.error("expected one operand in 'ins' and one in 'outs'")

    def print(self, p: Printer) -> str:
        head = f"{p.attributes(self)} dimension({self.dimension})"
        results = f" -> {p.types(self.results)}" if self.results else ""
        return head + print_operands(p, [self.input], self.inits) + results

    def verify_self(self) -> None:
        shape = shape_of(self.input.type)
        if not compatible_sizes(shape, shape_of(self.init.type)):
            raise self.error("incompatible output shape")
        if not 0 <= self.dimension < len(shape):
            raise self.error("incorrect dimension specified")
        self.verify_destinations()

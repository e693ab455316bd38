"""Structured ops that apply a given body to each element, or along some dimensions."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Self

from pyopt.dialects import arith
from pyopt.dialects.linalg.primitives import RANKED, OperandsAndList, Primitive
from pyopt.dialects.linalg.structured import PARALLEL, REDUCTION, Yield, element_types
from pyopt.ir import AffineMap, Block, Operation, Region, Value
from pyopt.ir.attribute_kinds import I64_ARRAY
from pyopt.ir.fields import Operand, Operands, Property, SubRegion
from pyopt.ir.types import element_type
from pyopt.syntax import Argument, Attributes, Printer, Reader, Token, rule
from pyopt.syntax.op_lookup import generic_op


class WithBody(Primitive):
    """The body follows the op, or is a single op whose name precedes the operands."""

    form = "_LINALG_WITH_BODY"

    def payload_operands(self, arguments: Sequence[Value]) -> list[Value]:
        """What the op of the short form is applied to."""
        raise NotImplementedError

    def argument_names(self, region: Region) -> Sequence[str]:
        return ["in"] * len(self.inputs) + ["init"] * len(self.inits)

    @classmethod
    def parse_head(
        cls, reader: Reader, parsed: OperandsAndList, arguments: list[Argument] | None
    ) -> Self:
        reader.name_arguments(arguments or ())
        return cls.from_parsed(reader, parsed)

    @classmethod
    def parse(cls, reader: Reader, op: Self, body: Region | None = None) -> Self:
        for block in list(body.blocks) if body else ():
            op.region.append(block)
        return op

    def print(self, p: Printer) -> str:
        if payload := self._payload():
            shown = payload.all_attributes
            if shown.get("fastmath") is arith.FAST_MATH():
                del shown["fastmath"]
            return f" {{ {payload.name}{p.dictionary(shown)} }}{super().print(p)}"
        head, outer = super().print(p), p.indent
        p.indent += "  "
        arguments = ", ".join(map(p.argument, self.body.arguments))
        body = f"\n{p.indent}({arguments}) {p.region(self.region, arguments=False)}"
        p.indent = outer
        return head + body

    def _payload(self) -> Operation | None:
        """The body's only op, if the short form says all about it."""
        op, terminator = self.body.first, self.body.terminator
        if op is None or op.next is not terminator or op.regions or not op.operands:
            return None
        fits = op.operands == self.payload_operands(self.body.arguments)
        return op if fits and len(op.results) == 1 and terminator.operands == [op.result] else None


@rule
def linalg_short_form(
    reader: Reader, name: Token, inner: Attributes, outer: Attributes, parsed: OperandsAndList
) -> WithBody:
    """`{ name {inner} } {outer} ins(...) outs(...)`"""
    op: WithBody = reader.open_ops[-1][0].from_parsed(reader, parsed, outer)
    if op.operands:
        definition = generic_op(reader, name.value, name.offset)
        types, location = element_types(op.operands), reader.op_location
        body = op.region.append(Block(types))
        operands = op.payload_operands(body.arguments)
        payload = definition(operands, types[-1:], inner, location=location)
        body.insert(payload)
        body.insert(Yield(payload.results, location=location))
    return op


class Map(WithBody, name="linalg.map"):
    """Applies a body to the inputs, element by element."""

    result_name = "mapped"

    inputs = Operands(RANKED)
    init = Operand(RANKED)
    region = SubRegion("one", "mapper")

    @property
    def indexing_maps(self) -> Sequence[AffineMap]:
        return (AffineMap.identity(self.num_loops),) * len(self.operands)

    def payload_operands(self, arguments: Sequence[Value]) -> list[Value]:
        return list(arguments[:-1])

    def verify_self(self) -> None:
        arguments = self.body.arguments
        if len(arguments) != len(self.operands):
            raise self.error(
                "expects number of operands to match the arity of mapper, "
                f"but got: {len(self.operands)} and {len(arguments)}"
            )
        for argument, element in zip(arguments, element_types(self.inputs), strict=False):
            if argument.type is not element:
                raise self.error(
                    f"expected element type of input '{element}' "
                    f"to match bbArg type '{argument.type}'"
                )
        for shape in (input.ranked_type.shape for input in self.inputs):
            if shape != self.init.ranked_type.shape:
                raise self.error(
                    f"expected shape of input ({_listed(shape)}) to match "
                    f"shape of output ({_listed(self.init.ranked_type.shape)})"
                )


class Reduce(WithBody, name="linalg.reduce"):
    """Combines the elements along some dimensions, by a body."""

    result_name = "reduced"
    list_name = "dimensions"

    region = SubRegion("one", "combiner")
    arguments = Operands(RANKED)  # the inputs, and then as many inits
    dimensions = Property(
        I64_ARRAY.where(
            "should be in increasing order", lambda found: all(a < b for a, b in pairwise(found))
        )
    )

    @property
    def inputs(self) -> list[Value]:
        return self.operands[: len(self.operands) // 2]

    @property
    def iterator_types(self) -> Sequence[str]:
        loops = range(self.operands[0].ranked_type.rank)
        return tuple(REDUCTION if loop in self.dimensions else PARALLEL for loop in loops)

    @property
    def indexing_maps(self) -> Sequence[AffineMap]:
        rank, count = self.num_loops, len(self.inits)
        read, written = AffineMap.identity(rank), AffineMap.dropping(rank, self.dimensions)
        return (read,) * count + (written,) * count

    def payload_operands(self, arguments: Sequence[Value]) -> list[Value]:
        return [arguments[-1], *arguments[:-1]]

    def verify_self(self) -> None:
        if not self.operands or len(self.operands) % 2:
            raise self.error("expects as many inputs as outputs, and at least one of each")
        self._verify_shapes(
            self._common_shape("input", self.inputs), self._common_shape("output", self.inits)
        )
        if len(self.body.arguments) != len(self.operands):
            raise self.error("mismatching number of operands and block arguments")
        for argument, operand in zip(self.body.arguments, self.operands, strict=True):
            if argument.type is not (element := element_type(operand.type)):
                noun = "input" if argument.index < len(self.inputs) else "output"
                raise self.error(
                    f"{noun} element type '{element}' does not match "
                    f"corresponding block argument type '{argument.type}'"
                )

    def _common_shape(self, noun: str, values: Sequence[Value]) -> tuple[int, ...]:
        for number, value in enumerate(values):
            if value.ranked_type.shape != values[0].ranked_type.shape:
                raise self.error(
                    f"expects all {noun}s to have the same shapes. Shape at {noun}-index {number} "
                    f"is not equal to the shape at {noun}-index 0."
                )
        return values[0].ranked_type.shape

    def _verify_shapes(self, before: tuple[int, ...], after: tuple[int, ...]) -> None:
        if not all(0 <= dimension < len(before) for dimension in self.dimensions):
            raise self.error(
                f"dimensions for reduction should be in the range [0, {len(before) - 1}]."
            )
        kept = AffineMap.dropping(len(before), self.dimensions).select(before)
        if len(kept) != len(after):
            raise self.error(
                f"number of dimensions after reduction {len(kept)} "
                f"doesn't match the init rank {len(after)}"
            )
        if tuple(kept) != after:
            raise self.error(
                f"init dimensions [{_listed(after)}] doesn't match "
                f"input dimensions after reduction [{_listed(kept)}]"
            )


def _listed(sizes: Sequence[int]) -> str:
    return ", ".join(map(str, sizes))

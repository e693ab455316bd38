"""Structured ops of any rank whose maps follow from a list of dimensions, or from nothing."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, ClassVar, Self

from pyopt.dialects import arith
from pyopt.dialects.linalg.named import ParsedOperands
from pyopt.dialects.linalg.structured import (
    PARALLEL,
    REDUCTION,
    StructuredOp,
    Yield,
    element_types,
    print_operands,
    tensor_types,
)
from pyopt.ir import AffineMap, Block, Operation, Region, Value
from pyopt.ir.constraints import I64_ARRAY, MEMREF, RANKED_TENSOR, TENSOR
from pyopt.ir.fields import Operand, Operands, Property, Results, SubRegion
from pyopt.ir.locations import UNKNOWN_LOCATION, Location
from pyopt.ir.types import element_type
from pyopt.syntax import Argument, Attributes, Printer, Reader, Token
from pyopt.syntax.names import generic_op

_RANKED = MEMREF | RANKED_TENSOR


class Primitive(StructuredOp):
    """`op ins(...) outs(...) name = [0, 1] {attributes}`, with the results that the inits imply."""

    list_name: ClassVar[str] = ""
    accepts_refined_operands = False  # the other operands must follow suit

    outputs = Results(TENSOR)
    region = SubRegion("one")

    @property
    def iterator_types(self) -> Sequence[str]:
        return (PARALLEL,) * self.inits[0].ranked_type.rank

    @classmethod
    def from_parsed(cls, reader: Reader, parsed: list[Any]) -> Self:
        """The op with an empty region."""
        operands: ParsedOperands = parsed[0]
        inputs, inits, attributes = operands
        [name], numbers, others = parsed[1:] or ([Token("", "")], None, None)
        if name.value != cls.list_name:
            raise reader.error_ahead(f"expected '{cls.list_name or '('}'")
        if numbers is not None:
            attributes = {**attributes, **(others or {}), cls.list_name: I64_ARRAY.wrap(numbers)}
        return cls(inputs + inits, tensor_types(inits), attributes, [Region()])

    def print(self, p: Printer) -> str:
        text = print_operands(p, self.inputs, self.inits)
        if self.list_name:
            text += f" {self.list_name} = [{_listed(getattr(self, self.list_name))}] "
        return text + p.attributes(self)


class Rearrangement(Primitive):
    """Copies the elements of one operand to other places in another."""

    form = "_LINALG_REARRANGE"

    input = Operand(_RANKED)
    init = Operand(_RANKED)

    @property
    def inputs(self) -> list[Value]:
        return self.operands[:1]

    @classmethod
    def create(cls, input: Value, init: Value, numbers: Sequence[int]) -> Self:
        """`numbers` is the permutation, or the dimensions that are added."""
        properties = {cls.list_name: I64_ARRAY.wrap(numbers)}
        return cls([input, init], tensor_types([init]), properties, [Region()])._with_body()

    @classmethod
    def parse(cls, reader: Reader, attributes: Attributes, parsed: list[Any]) -> Self:
        op = cls.from_parsed(reader, parsed)
        op.attributes.update(attributes or {})
        return op._with_body(reader.op_location)

    def _with_body(self, location: Location = UNKNOWN_LOCATION) -> Self:
        body = self.region.append(Block())
        for operand, type in zip(self.operands, element_types(self.operands), strict=True):
            body.add_argument(type, operand.location)
        body.insert(Yield(body.arguments[:1], location=location))
        return self


class Transpose(Rearrangement, name="linalg.transpose"):
    """Dimension `i` of the result is dimension `permutation[i]` of the input."""

    result_name = "transposed"
    list_name = "permutation"

    permutation = Property(I64_ARRAY)

    @property
    def indexing_maps(self) -> Sequence[AffineMap]:
        rank = len(self.permutation)
        return AffineMap.selecting(rank, inverted(self.permutation)), AffineMap.identity(rank)

    def verify_self(self) -> None:
        permutation = self.permutation
        before, after = self.input.ranked_type.shape, self.init.ranked_type.shape
        if sorted(permutation) != list(range(len(permutation))):
            raise self.error("permutation is not valid")
        if len(before) != len(after):
            raise self.error(f"input rank {len(before)} does not match init rank {len(after)}")
        if len(permutation) != len(before):
            raise self.error(
                f"size of permutation {len(permutation)} does not match "
                f"the argument rank {len(before)}"
            )
        for i, source in enumerate(permutation):
            if after[i] != before[source]:
                raise self.error(
                    f"dim(result, {i}) = {after[i]} doesn't match "
                    f"dim(input, permutation[{i}]) = {before[source]}"
                )


class Broadcast(Rearrangement, name="linalg.broadcast"):
    """`dimensions` are those of the result that the input lacks."""

    result_name = "broadcasted"
    list_name = "dimensions"

    dimensions = Property(I64_ARRAY)

    @property
    def indexing_maps(self) -> Sequence[AffineMap]:
        return _dropping(self.num_loops, self.dimensions), AffineMap.identity(self.num_loops)

    def verify_self(self) -> None:
        added = self.dimensions
        before, after = self.input.ranked_type.shape, self.init.ranked_type.shape
        if len(before) + len(added) != len(after):
            raise self.error(
                "input rank plus added dimensions does not match init rank. input rank: "
                f"{len(before)}, dimensions size: {len(added)}, init rank: {len(after)}"
            )
        for number, dimension in enumerate(added):
            if not 0 <= dimension < len(after):
                raise self.error(
                    f"dimension {number} is out of range. "
                    f"expected range: [0, {len(after) - 1}], got: {dimension}"
                )
        kept = self.indexing_maps[0].selected_dims
        for source, (size, target) in enumerate(zip(before, kept, strict=False)):
            if size != after[target]:
                raise self.error(
                    f"input dim {source} should match init dim {target}. "
                    f"input: {size}, init: {after[target]}"
                )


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
        cls, reader: Reader, parsed: list[Any], arguments: list[Argument] | None
    ) -> Self:
        reader.name_arguments(arguments or ())
        return cls.from_parsed(reader, parsed)

    @classmethod
    def parse(cls, reader: Reader, first: Any, *rest: Any) -> Self:
        if isinstance(first, cls):
            for block in rest[0].blocks:
                first.region.append(block)
            return first
        attributes, parsed = rest
        op = cls.from_parsed(reader, parsed)
        op.attributes.update(attributes or {})
        if op.operands:
            op._add_payload(reader, *first)
        return op

    def _add_payload(self, reader: Reader, name: Token, attributes: Attributes) -> None:
        definition = generic_op(reader, name.value, name.offset)
        types, location = element_types(self.operands), reader.op_location
        body = self.region.append(Block(types))
        operands = self.payload_operands(body.arguments)
        payload = definition(operands, types[-1:], attributes, location=location)
        body.insert(payload)
        body.insert(Yield(payload.results, location=location))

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


class Map(WithBody, name="linalg.map"):
    result_name = "mapped"

    inputs = Operands(_RANKED)
    init = Operand(_RANKED)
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
    result_name = "reduced"
    list_name = "dimensions"

    region = SubRegion("one", "combiner")
    arguments = Operands(_RANKED)  # the inputs, and then as many inits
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
        return (AffineMap.identity(rank),) * count + (_dropping(rank, self.dimensions),) * count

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
        kept = _dropping(len(before), self.dimensions).select(before)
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


def inverted(permutation: Sequence[int]) -> list[int]:
    return sorted(range(len(permutation)), key=permutation.__getitem__)


def _dropping(rank: int, dimensions: Sequence[int]) -> AffineMap:
    return AffineMap.selecting(rank, (i for i in range(rank) if i not in dimensions))


def _listed(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, numbers))

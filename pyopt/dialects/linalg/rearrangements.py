"""Structured ops that only move elements."""

from collections.abc import Sequence
from typing import Self

from pyopt.dialects.linalg.primitives import RANKED, OperandsAndList, Primitive
from pyopt.dialects.linalg.structured import Yield, element_types, tensor_types
from pyopt.ir import AffineMap, Block, Region, Value
from pyopt.ir.attribute_kinds import I64_ARRAY
from pyopt.ir.fields import Operand, Property
from pyopt.ir.locations import UNKNOWN_LOCATION, Location
from pyopt.ir.permutations import inverted, is_permutation
from pyopt.syntax import Attributes, Reader


class Rearrangement(Primitive):
    """Copies the elements of one operand to other places in another."""

    form = "_LINALG_REARRANGE"

    input = Operand(RANKED)
    init = Operand(RANKED)

    @property
    def inputs(self) -> list[Value]:
        return self.operands[:1]

    @classmethod
    def create(cls, input: Value, init: Value, numbers: Sequence[int]) -> Self:
        """`numbers` is the permutation, or the dimensions that are added."""
        properties = {cls.list_name: I64_ARRAY.wrap(numbers)}
        return cls([input, init], tensor_types([init]), properties, [Region()])._with_body()

    @classmethod
    def parse(cls, reader: Reader, attributes: Attributes, parsed: OperandsAndList) -> Self:
        return cls.from_parsed(reader, parsed, attributes)._with_body(reader.op_location)

    def _with_body(self, location: Location = UNKNOWN_LOCATION) -> Self:
        body = self.region.append(Block())
        for operand, type in zip(self.operands, element_types(self.operands), strict=True):
            body.add_argument(type, operand.location)
        body.insert(Yield(body.arguments[:1], location=location))
        return self


class Transpose(Rearrangement, name="linalg.transpose"):
    """Copies the input with its dimensions permuted.

    Dimension `i` of the result is dimension `permutation[i]` of the input.
    """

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
        if not is_permutation(permutation):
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
    """Repeats the input along new dimensions.

    `dimensions` are those of the result that the input lacks.
    """

    result_name = "broadcasted"
    list_name = "dimensions"

    dimensions = Property(I64_ARRAY)

    @property
    def indexing_maps(self) -> Sequence[AffineMap]:
        rank = self.num_loops
        return AffineMap.dropping(rank, self.dimensions), AffineMap.identity(rank)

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

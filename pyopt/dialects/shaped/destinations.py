"""Destination-passing style: an op is given the tensors or memrefs that it writes into."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar

from pyopt.dialects.shaped.sizes import HasResultSizes, sizes_of
from pyopt.ir import Mixed, Type, Value
from pyopt.ir.types import AnyMemRefType, AnyTensorType

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


class DestinationStyle(HasResultSizes):
    """A memref init is written in place. A tensor init is tied to a result: its updated copy."""

    # Whether an operand's type may gain static sizes with no other change than to its tied result.
    accepts_refined_operands: ClassVar[bool] = True

    @property
    def init_positions(self) -> range:
        """Where the inits lie among the operands. Most ops have one source, and then one init."""
        return range(1, 2)

    @property
    def inits(self) -> list[Value]:
        return [self.operands[position] for position in self.init_positions]

    @property
    def is_on_tensors(self) -> bool:
        """Whether there is a tensor among the operands, and no memref."""
        return _has_tensors_and_memrefs(self.operand_types) == (True, False)

    @property
    def is_on_buffers(self) -> bool:
        """Whether there is a memref among the operands, and no tensor."""
        return _has_tensors_and_memrefs(self.operand_types) == (False, True)

    def tied_init(self, result: Value) -> Value:
        return self.operands[self.init_positions[result.index]]

    def tied_result(self, position: int) -> Value:
        """The result for the tensor init at this position among the operands."""
        return self.results[self.init_positions.index(position)]

    def result_sizes(self, builder: Builder) -> list[list[Mixed]]:
        return [sizes_of(builder, self.tied_init(result)) for result in self.results]

    def verify_destinations(self) -> None:
        """For ops whose fields leave it open: the results are those that the inits imply."""
        tensors = []
        for position in self.init_positions:
            if isinstance(type := self.operands[position].type, AnyTensorType):
                tensors.append((position, type))
            elif not isinstance(type, AnyMemRefType):
                raise self.error(f"expected that operand #{position} is a tensor or a memref")
        if len(tensors) != len(self.results):
            raise self.error(
                f"expected the number of tensor results ({len(self.results)}) to be equal to "
                f"the number of output tensors ({len(tensors)})"
            )
        for result in self.results:
            position, type = tensors[result.index]
            if result.type is not type:
                raise self.error(
                    f"expected type of operand #{position} ('{type}') to match "
                    f"type of corresponding result ('{result.type}')"
                )


def tied_result_types(inits: Iterable[Type]) -> list[Type]:
    """The result types for inits of these types: a memref is written in place, and has none."""
    return [type for type in inits if isinstance(type, AnyTensorType)]


@lru_cache(1024)
def _has_tensors_and_memrefs(types: tuple[Type, ...]) -> tuple[bool, ...]:
    kinds = AnyTensorType, AnyMemRefType
    return tuple(any(isinstance(type, kind) for type in types) for kind in kinds)

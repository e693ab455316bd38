"""Structured ops: a nest of loops, a map from the loops to each operand, and a body on scalars."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Final, Self

from pyopt.dialects.linalg import shapes
from pyopt.dialects.linalg.shapes import indexed_element, indexed_elements, indexed_shape
from pyopt.dialects.shaped import DestinationStyle, size_of
from pyopt.ir import AffineMap, Block, BlockArgument, Effect, Mixed, Region, Type, Value
from pyopt.ir.attribute_kinds import AFFINE_MAP, I64, array_of
from pyopt.ir.constraints import INDEX
from pyopt.ir.fields import Property, Result, SubRegion
from pyopt.ir.interfaces import ReturnLike
from pyopt.ir.traits import verify_terminators
from pyopt.ir.types import AnyMemRefType, TensorType
from pyopt.ir.values import type_of_value
from pyopt.syntax import CustomOp, Printer, Reader, rule

if TYPE_CHECKING:
    from pyopt.rewrite import Builder

PARALLEL: Final = "parallel"
REDUCTION: Final = "reduction"

MAPS = array_of(AFFINE_MAP, "AffineMap array attribute")


class StructuredOp(CustomOp, DestinationStyle):
    """The operands are the `inputs` and then the `inits`. Each has a map and a block argument."""

    has_recursive_effects = True

    region = SubRegion("at most one")

    if TYPE_CHECKING:  # a field in some ops, and derived in others

        @property
        def inputs(self) -> list[Value]: ...
        @property
        def indexing_maps(self) -> Sequence[AffineMap]: ...
        @property
        def iterator_types(self) -> Sequence[str]: ...

    @property
    def init_positions(self) -> range:
        return range(len(self.inputs), len(self.operands))

    @property
    def body(self) -> Block:
        return self.regions[0].blocks[0]

    @property
    def yielded(self) -> list[Value]:
        return self.body.terminator.operands

    @property
    def init_maps(self) -> Sequence[AffineMap]:
        return self.indexing_maps[len(self.inputs) :]

    @property
    def init_arguments(self) -> list[BlockArgument]:
        return self.body.arguments[len(self.inputs) :]

    def body_uses(self, position: int) -> bool:
        """Whether the body reads the elements of the operand at this position."""
        return self.body.arguments[position].is_used

    @property
    def only_moves_elements(self) -> bool:
        """Whether the body just hands its one input's element to its one output."""
        is_empty = self.body.first is self.body.last
        return is_empty and len(self.inputs) == 1 and self.yielded == self.body.arguments[:1]

    @property
    def index_ops(self) -> list[Index]:
        """The ops in the body that read this op's loops."""
        return [op for op in self.body if isinstance(op, Index)]

    @property
    def num_loops(self) -> int:
        return len(self.iterator_types)

    @property
    def is_all_parallel(self) -> bool:
        return REDUCTION not in self.iterator_types

    @property
    def loop_sources(self) -> Sequence[tuple[int, int]]:
        """For each loop, the operand's position and its dimension that give the loop's size."""
        return shapes.loop_sources(tuple(self.indexing_maps)) or ()

    @property
    def static_loop_sizes(self) -> tuple[int, ...]:
        """Each loop's size, or `DYNAMIC` if the dimension that gives it is dynamic."""
        return shapes.loop_sizes(tuple(self.indexing_maps), self.operand_types)

    def operand_sizes(self, builder: Builder) -> list[list[Mixed]]:
        """Every operand's sizes, with an op for each that is dynamic."""
        return [
            [size_of(builder, operand, i) for i in range(len(indexed_shape(operand.type)))]
            for operand in self.operands
        ]

    def loop_sizes(self, builder: Builder) -> list[Mixed]:
        """Like upstream, this measures every operand: that decides the order of the new ops."""
        sizes = self.operand_sizes(builder)
        return [sizes[operand][dimension] for operand, dimension in self.loop_sources]

    def result_sizes(self, builder: Builder) -> list[list[Mixed]]:
        """A dynamic size is that of its loop, so it comes from an input where it can."""
        operands = self.operand_sizes(builder)
        loops = [operands[operand][dimension] for operand, dimension in self.loop_sources]
        return [
            [
                size if isinstance(size, int) or loop is None else builder.as_value(loops[loop])
                for size, loop in zip(sizes, map.dim_positions, strict=True)
            ]
            for sizes, map in zip(operands[len(self.inputs) :], self.init_maps, strict=True)
        ]

    def with_operands(self, operands: Sequence[Value]) -> Self:
        """A copy on as many other operands, with the same element types. Results follow suit."""
        results = tensor_types(operands[len(self.inputs) :])
        regions = [self.region.clone()]
        return type(self)(operands, results, self.all_attributes, regions, (), self.location)

    def own_effects(self) -> Effect:
        if self.results:
            return Effect.NONE
        return reduce(or_, [effect for effect, _ in self.accesses()], Effect.NONE)

    def accesses(self) -> list[tuple[Effect, Value | None]]:
        if self.results:
            return []
        inputs = len(self.inputs)

        def effect(position: int) -> Effect:
            if position < inputs:
                return Effect.READ
            return Effect.READ | Effect.WRITE if self.body_uses(position) else Effect.WRITE

        return [
            (effect(position), operand)
            for position, operand in enumerate(self.operands)
            if isinstance(operand.type, AnyMemRefType)
        ]

    def verify_regions(self) -> None:
        verify_terminators(self, Yield)
        self.verify_destinations()
        if self.operands and not self.is_on_tensors and not self.is_on_buffers:
            raise self.error("expected to have pure tensor or buffer semantics")
        types = self.operand_types
        if fault := shapes.find_mismatch(tuple(self.indexing_maps), self.num_loops, types):
            raise self.error(fault)
        if not self.region.blocks:
            raise self.error("expects to have 1 region with 1 block")
        if self.body.argument_types != (elements := indexed_elements(types)):
            self._reject_arguments(elements)

    def _reject_arguments(self, elements: Sequence[Type]) -> None:
        if len(self.body.arguments) != len(elements):
            raise self.error(
                "expected as many non-induction variable region arguments as the number of "
                "input/output operands"
            )
        for argument, type in zip(self.body.arguments, elements, strict=True):
            if argument.type is not type:
                raise self.error(
                    f"expected type of bb argument #{argument.index} ('{argument.type}') to match "
                    f"element or self type of the corresponding operand ('{type}')"
                )


class Yield(CustomOp, ReturnLike, name="linalg.yield"):
    """Ends the body of a structured op, and gives an element of each output."""

    syntax = "($values^ attr-dict `:` type($values)) : (attr-dict)?"

    def verify_self(self) -> None:
        parent = self.parent
        if parent is None or len(parent.regions) != 1:
            raise self.error("expected single non-empty parent region")
        if not isinstance(parent, StructuredOp):
            raise self.error("expected parent op with LinalgOp interface")
        values, inits = self.operands, parent.inits
        if self.operand_types == element_types(inits):
            return
        if len(values) != len(inits):
            raise self.error(
                f"expected number of yield values ({len(values)}) to match the number of "
                f"inits / outs operands of the enclosing LinalgOp ({len(inits)})"
            )
        for number, (value, init) in enumerate(zip(values, inits, strict=True), 1):
            if value.type is not (element := indexed_element(init.type)):
                raise self.error(
                    f"type of yield operand {number} ('{value.type}') doesn't match "
                    f"the element type of the enclosing linalg.generic op ('{element}')"
                )


class Index(CustomOp, name="linalg.index"):
    """The counter of one loop of the structured op that directly holds it."""

    syntax = "$dim attr-dict `:` type($result)"
    effects = Effect.NONE
    is_context_dependent = True

    dim = Property(I64.where("whose minimum value is 0", lambda dim: dim >= 0))
    result = Result(INDEX)

    def verify_self(self) -> None:
        if not isinstance(parent := self.parent, StructuredOp):
            raise self.error("expected parent op with LinalgOp interface")
        if self.dim >= parent.num_loops:
            raise self.error(
                f"expected dim ({self.dim}) to be lower than the number of loops "
                f"({parent.num_loops}) of the enclosing LinalgOp"
            )


def tensor_types(inits: Iterable[Value]) -> list[Type]:
    """The result types for these inits: a memref is written in place, and has none."""
    return [init.type for init in inits if isinstance(init.type, TensorType)]


def element_types(operands: Iterable[Value]) -> tuple[Type, ...]:
    return indexed_elements(tuple(map(type_of_value, operands)))


def empty_body(operands: Iterable[Value]) -> Region:
    """A block with an argument for each operand, and no ops yet."""
    return Region(Block(element_types(operands)))


@rule
def linalg_values(reader: Reader, values: list[Value] | None) -> list[Value]:
    return values or []


def print_operands(p: Printer, inputs: Sequence[Value], inits: Sequence[Value]) -> str:
    ins = f" ins({p.typed(inputs)})" if inputs else ""
    return f"{ins} outs({p.typed(inits)})" if inits else ins

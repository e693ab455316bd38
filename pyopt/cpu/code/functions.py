"""Writes a kernel's function anew, on flat buffers. Its last parameter is the output."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from pyopt.cpu.code.building import nests_of
from pyopt.cpu.code.dots import emit_dots
from pyopt.cpu.code.nests import Access, Nest, estimate, row_major_strides
from pyopt.cpu.code.packing import Packing, Panels
from pyopt.cpu.code.plan import (
    Dots,
    Plan,
    is_worth_spreading,
    make_plan,
    plan_elementwise,
    row_block,
)
from pyopt.cpu.code.scope import Scope
from pyopt.cpu.code.tiles import TileEmitter
from pyopt.cpu.kernels.grouping import Kernel
from pyopt.cpu.kernels.shapes import Shapes
from pyopt.dialects import func, linalg, memref, shaped
from pyopt.ir import DYNAMIC, Block, Mixed, Type, Value
from pyopt.ir.elements import element_bytes
from pyopt.ir.permutations import permuted, without
from pyopt.ir.types import MemRefType, TensorType, index
from pyopt.ir.values import as_mixed
from pyopt.rewrite import Builder
from pyopt.runtime.target import Target

ALIGNMENT = 64


class Parameter(NamedTuple):
    """What a caller passes for an old operand: it, one of its sizes, or its panels."""

    operand: int
    dim: int | None = None
    panels: Panels | None = None


def flat_type(type: Type) -> MemRefType:
    assert isinstance(type, TensorType)
    return MemRefType((type.size if type.is_static else DYNAMIC,), type.element)


def allocate(builder: Builder, size: Mixed, element: Type) -> Value:
    type = MemRefType(shaped.static_sizes([size]), element)
    sizes = shaped.dynamic_sizes([size])
    return builder.emit(memref.Alloc.build(dynamic_sizes=sizes, alignment=ALIGNMENT, result=type))


class KernelEmitter:
    def __init__(self, kernel: Kernel, weights: Collection[Value], target: Target) -> None:
        self.kernel, self.weights, self.target = kernel, weights, target
        assert kernel.output.block
        self.body = Block()
        end = Builder(self.body, location=kernel.output.location).insert(func.Return())
        self.scope = Scope(Builder.at(end))
        self.parameters: dict[Parameter, Value] = {}
        self.scratch = [value for value in kernel.rows if value is not kernel.output]
        self.buffers: dict[Value, Value] = {}
        self.shapes = Shapes(
            set(kernel.ops), self._measure, self._given, lambda terms: self.scope.add(*terms)
        )
        for op in kernel.ops:
            if isinstance(op, linalg.StructuredOp):
                self.shapes.learn_from(op)
        self.row_sizes = permuted(self.shapes.of(kernel.output), kernel.rows[kernel.output])
        self.batch = [row for row in range(len(self.row_sizes)) if self._is_batch(row)]
        self.extents = self._row_block()

    def emit(self) -> Block:
        kernel, scope = self.kernel, self.scope
        output = self.body.add_argument(flat_type(kernel.output.type))
        self.buffers[kernel.output] = output
        nests = [
            nest
            for stage in reversed(kernel.stages)
            for nest in nests_of(
                scope,
                stage,
                kernel.rows[stage.dest] if self.scratch else (),
                self.shapes,
                self._strides,
                self._given,
            )
        ]
        planned = [self._prepare(nest) for nest in nests]
        if not self.scratch:
            for nest, plan in planned:
                self._emit_nest(scope, nest, plan, is_worth_spreading(nest))
            return self.body
        order = sorted(range(len(self.row_sizes)), key=lambda row: row not in self.batch)
        counts = [scope.count_of(self.row_sizes[row], self.extents[row]) for row in order]
        scope.grid(
            counts,
            lambda inner, counters: self._emit_block(
                inner, planned, dict(zip(order, counters, strict=True))
            ),
            is_worth_spreading(*nests),
        )
        return self.body

    def _emit_block(
        self, scope: Scope, planned: Sequence[tuple[Nest, Plan]], counters: dict[int, Mixed]
    ) -> None:
        for value in self.scratch:
            size = scope.multiply(*self._held_sizes(value))
            self.buffers[value] = allocate(scope.builder, size, value.ranked_type.element)
        starts = [scope.multiply(counters[row], step) for row, step in enumerate(self.extents)]
        sizes = list(map(scope.extent, starts, self.extents, self.row_sizes))
        for nest, plan in planned:
            by_loop = dict(zip(nest.rows, starts, strict=True))

            def move(access: Access, by_loop: dict[int, Mixed] = by_loop) -> Access:
                offset = (
                    access.address.offset
                    if access.tensor in self.scratch
                    else access.address.at(scope, by_loop)
                )
                return access._replace(address=access.address._replace(offset=offset))

            self._emit_nest(scope, nest.with_rows(sizes).changing(move), plan, False)

    def _emit_nest(self, scope: Scope, nest: Nest, plan: Plan, is_spread: bool) -> None:
        if isinstance(plan, Dots):
            emit_dots(scope, nest, plan, self._resolve, is_spread)
        else:
            TileEmitter(nest, plan, self._resolve).emit(scope, is_spread)

    def _prepare(self, nest: Nest) -> tuple[Nest, Plan]:
        """Plans a nest, and packs what the plan wants packed."""
        one_block = nest.with_rows(self.extents) if self.scratch else nest
        plan = make_plan(one_block, self.target, self.weights, self.scratch)
        if isinstance(plan, Dots) or not plan.packed:
            return nest, plan
        packing = Packing(self.scope, nest, plan.packed, plan.width)
        element = packing.tensor.ranked_type.element
        if packing.tensor in self.weights and packing.panels.is_static:
            parameter = Parameter(packing.tensor.index, panels=packing.panels)
            buffer = self._parameter(
                parameter, MemRefType(shaped.static_sizes([packing.size]), element)
            )
        else:
            buffer = allocate(self.scope.builder, packing.size, element)
            copy = packing.copying(buffer)
            self._emit_nest(
                self.scope, copy, plan_elementwise(copy, plan.width), is_worth_spreading(copy)
            )
        return packing.reading(buffer), plan

    # Blocks of rows.

    def _is_batch(self, row: int) -> bool:
        """Whether each step along it has factors of its own, so that a block would share none."""
        return any(
            len(stage.factors) > 1
            and all(self.kernel.rows[stage.dest][row] in position for _, position in stage.factors)
            for stage in self.kernel.stages
        )

    def _row_block(self) -> list[int]:
        row_bytes = sum(
            estimate(*without(self.shapes.of(value), self.kernel.rows[value]))
            * element_bytes(value.ranked_type.element)
            for value in self.scratch
        )
        has_product = any(len(stage.factors) > 1 for stage in self.kernel.stages)
        return row_block(self.row_sizes, self.batch, row_bytes, has_product, self.target)

    def _held_sizes(self, value: Value) -> list[Mixed]:
        """Of a scratch tensor, there is only one block at a time."""
        sizes = self.shapes.of(value)
        if value in self.scratch:
            for dim, extent in zip(self.kernel.rows[value], self.extents, strict=True):
                sizes[dim] = extent
        return sizes

    def _strides(self, value: Value) -> list[Mixed]:
        return row_major_strides(self.scope, self._held_sizes(value))

    # Parameters, which are added as they are needed.

    def _parameter(self, parameter: Parameter, type: Type) -> Value:
        if parameter not in self.parameters:
            self.parameters[parameter] = self.body.insert_argument(len(self.parameters), type)
        return self.parameters[parameter]

    def _measure(self, value: Value, dim: int) -> Mixed:
        return self._parameter(Parameter(value.index, dim), index)

    def _given(self, item: Mixed) -> Mixed:
        item = as_mixed(item)
        return item if isinstance(item, int) else self._resolve(item)

    def _resolve(self, value: Value) -> Value:
        if isinstance(value.type, MemRefType) or value in self.buffers:
            return self.buffers.get(value, value)
        type = flat_type(value.type) if isinstance(value.type, TensorType) else value.type
        return self._parameter(Parameter(value.index), type)

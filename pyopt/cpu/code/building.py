"""Turns a stage into nests: its tensors into strides, and its ops into one expression."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from pyopt.cpu.code.nests import Access, Linear, Nest
from pyopt.cpu.code.scope import Scope
from pyopt.cpu.kernels.shapes import Shapes
from pyopt.cpu.kernels.stages import Stage, reduced_loops
from pyopt.dialects import arith, linalg, tensor
from pyopt.ir import AffineExpr, Mixed, Value
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.permutations import permuted, without
from pyopt.ir.types import TensorType


class NestBuilder:
    """Follows a stage's ops from its result to the tensors that it reads."""

    def __init__(
        self,
        scope: Scope,
        stage: Stage,
        shapes: Shapes,
        strides_of: Callable[[Value], Sequence[Mixed]],
        given: Callable[[Mixed], Mixed],
    ) -> None:
        self.scope, self.stage, self.shapes = scope, stage, shapes
        self.strides_of, self.given = strides_of, given
        self.sizes = shapes.of(stage.value)
        if root := stage.root:
            self.sizes += [
                shapes.size(root.operands[operand], dim)
                for operand, dim in permuted(root.loop_sources, reduced_loops(root))
            ]
        self.sources: dict[Value, Access | Value] = {}
        self._entered: dict[Value, Value] = {}
        self._order: list[int] = []

    def build(self, corner: Sequence[Mixed], rows: Sequence[int]) -> Nest:
        """`corner` is where in its destination the stage's value starts."""
        stage = self.stage
        loops = [self._loop(loop) for loop in range(stage.rank)]
        result = Value(stage.value.ranked_type.element)
        self.sources[result] = self._element(stage.value, loops)
        moved = [each._replace(offset=offset) for each, offset in zip(loops, corner, strict=True)]
        output = self._access(stage.dest, moved)
        nest = Nest(tuple(self.sizes), stage.rank, result, output, self.sources, stage.root)
        return nest.simplified(self.scope, rows, self._order)

    def _loop(self, loop: int) -> Linear:
        return Linear(0, tuple(int(each == loop) for each in range(len(self.sizes))))

    def _sum(self, offset: Mixed, terms: Iterable[tuple[Mixed, Linear]]) -> Linear:
        scope, terms = self.scope, list(terms)
        return Linear(
            scope.add(offset, *(scope.multiply(by, each.offset) for by, each in terms)),
            tuple(
                scope.add(*(scope.multiply(by, each.strides[loop]) for by, each in terms))
                for loop in range(len(self.sizes))
            ),
        )

    def _subscript(self, subscript: AffineExpr, counters: Sequence[Linear]) -> Linear:
        def at(unit: int | None) -> int:
            return int(subscript.evaluate([int(loop == unit) for loop in range(len(counters))]))

        return self._sum(
            at(None), ((at(loop) - at(None), counters[loop]) for loop in subscript.dims)
        )

    def _access(self, value: Value, position: Sequence[Linear]) -> Access:
        return Access(value, self._sum(0, zip(self.strides_of(value), position, strict=True)))

    def _element(self, value: Value, position: Sequence[Linear]) -> Access | Value:
        if not isinstance(value.type, TensorType):
            return value
        match op := value.owner if value.owner in self.stage.ops else None:
            case linalg.StructuredOp():
                return self._computed(op, position)
            case tensor.ExtractSlice():
                kept = dict(
                    zip(without(range(len(op.sizes)), op.dropped_dims), position, strict=True)
                )
                inside = [
                    self._sum(
                        self.given(offset), [(self.given(stride), kept[dim])] if dim in kept else []
                    )
                    for dim, (offset, stride) in enumerate(zip(op.offsets, op.strides, strict=True))
                ]
                return self._element(op.source, inside)
            case arith.Constant(value=DenseElementsAttr() as splat):
                return arith.Constant.create(splat.element()).result
            case tensor.Empty():
                return arith.Constant.of(0, value.type.element).result
        return self._access(value, position)

    def _computed(self, op: linalg.StructuredOp, position: Sequence[Linear]) -> Value:
        if op.result in self._entered:
            return self._entered[op.result]
        # The root's result stands for its element, which is known once the reduction is done.
        self._entered[op.result] = op.result if op is self.stage.root else op.yielded[0]
        loops = dict(zip(op.init_maps[0].selected_dims, position, strict=True))
        if op is self.stage.root:
            self._order = [each.strides.index(1) for each in position]
            depth = range(self.stage.rank, len(self.sizes))
            loops.update(zip(reduced_loops(op), map(self._loop, depth), strict=True))
        counters = [loops[loop] for loop in range(op.num_loops)]
        for argument, operand, map_ in zip(
            op.body.arguments, op.operands, op.indexing_maps, strict=True
        ):
            if argument.is_used or (op is self.stage.root and argument in op.init_arguments):
                place = [self._subscript(each, counters) for each in map_.results]
                self.sources[argument] = self._element(operand, place)
        for counter in op.index_ops:
            self.sources[counter.result] = Access(None, counters[counter.dim])
        return self._entered[op.result]


def nests_of(
    scope: Scope,
    stage: Stage,
    rows: Sequence[int],
    shapes: Shapes,
    strides_of: Callable[[Value], Sequence[Mixed]],
    given: Callable[[Mixed], Mixed],
) -> list[Nest]:
    """The stage writes its value straight into a concat or a pad, whose margins are then filled."""
    corner: list[Mixed] = [0] * stage.rank
    op, margins = stage.dest.owner, []
    if isinstance(op, tensor.Concat):
        corner[op.dim] = scope.add(*(shapes.size(x, op.dim) for x in op.inputs[: stage.part]))
    elif isinstance(op, tensor.Pad):
        corner, inner, outer = [*map(given, op.low)], shapes.of(op.source), shapes.of(op.result)
        strides = tuple(strides_of(op.result))
        for dim, (low, high) in enumerate(zip(corner, map(given, op.high), strict=True)):
            for start, size in (0, low), (scope.add(low, inner[dim]), high):
                offset = Linear(0, strides).at(scope, dict(enumerate([*corner[:dim], start])))
                sizes, output = (
                    (*inner[:dim], size, *outer[dim + 1 :]),
                    Access(op.result, Linear(offset, strides)),
                )
                if size != 0:
                    margins.append(
                        Nest(sizes, stage.rank, op.yielded, output, {}).simplified(scope, rows)
                    )
    return [NestBuilder(scope, stage, shapes, strides_of, given).build(corner, rows), *margins]

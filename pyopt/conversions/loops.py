"""Lowers a structured op on memrefs to the loops, loads and stores that it stands for."""

from collections.abc import Sequence
from itertools import groupby, islice

from pyopt.dialects import affine, linalg, memref, scf
from pyopt.dialects.affine.canonicalize.maps import compose_maps
from pyopt.dialects.affine.scope import is_valid_dim
from pyopt.dialects.memref.canonicalize.metadata import dim_of_reshape
from pyopt.dialects.scf.nests import for_nest
from pyopt.dialects.tensor.canonicalize import sizes
from pyopt.ir import AffineMap, Operation, Value
from pyopt.ir.types import MemRefType
from pyopt.ir.values import constant_int
from pyopt.rewrite import Builder, Decline, Replacement, Rewriter, apply_greedily, pattern

Range = Sequence[Value]
"""A loop's lower bound, upper bound and step."""


class SequentialLoops:
    """A style of loop nest: scf.for around memref.load and store. Other styles derive from it."""

    def is_valid_bound(self, size: Value) -> bool:
        """If a size is not, the op gets `scf.for` loops instead."""
        return True

    def loops(
        self, builder: Builder, ranges: Sequence[Range], are_parallel: bool
    ) -> tuple[Builder, Sequence[Value]]:
        """Loops for a run of dimensions of one kind. Gives their body and induction variables."""
        loops = for_nest(builder, ranges)
        return builder.before(loops[-1].terminator), [loop.induction_variable for loop in loops]

    def load(self, buffer: Value, indices: Sequence[Value]) -> Operation:
        return memref.Load.create(buffer, indices)

    def store(self, value: Value, buffer: Value, indices: Sequence[Value]) -> Operation:
        return memref.Store.create(value, buffer, indices)


class ParallelLoops(SequentialLoops):
    """Neighbouring parallel dimensions share one scf.parallel."""

    def loops(
        self, builder: Builder, ranges: Sequence[Range], are_parallel: bool
    ) -> tuple[Builder, Sequence[Value]]:
        if not are_parallel:
            return super().loops(builder, ranges, are_parallel)
        loop = builder.insert(scf.Parallel.create(*zip(*ranges, strict=True)))
        return builder.before(loop.terminator), loop.induction_variables


class AffineLoops(SequentialLoops):
    """affine.for around affine.load and store."""

    def is_valid_bound(self, size: Value) -> bool:
        return is_valid_dim(size, in_doubt=True)

    def loops(
        self, builder: Builder, ranges: Sequence[Range], are_parallel: bool
    ) -> tuple[Builder, Sequence[Value]]:
        variables = []
        for _, size, _ in ranges:
            upper = affine.AffineValueMap.identity([size])
            if (known := constant_int(size)) is not None:
                upper = affine.AffineValueMap.just(known)
            loop = builder.insert(affine.For.create(affine.AffineValueMap.just(0), upper))
            builder = builder.before(loop.terminator)
            variables.append(loop.induction_variable)
        return builder, variables

    def load(self, buffer: Value, indices: Sequence[Value]) -> Operation:
        return affine.Load.create(buffer, affine.AffineValueMap.identity(indices))

    def store(self, value: Value, buffer: Value, indices: Sequence[Value]) -> Operation:
        return affine.Store.create(value, buffer, affine.AffineValueMap.identity(indices))


def convert_to_loops(root: Operation, style: SequentialLoops) -> None:
    """Lowers every such op, and simplifies the bounds and indices on the way."""
    of_tensors = sizes.size_before_cast, sizes.size_of_destination, sizes.size_of_reshape
    lowering = lower_to_loops.configured(style=style)
    apply_greedily(
        root, [lowering, dim_of_reshape, *of_tensors, compose_maps.narrowed(affine.Apply)]
    )


@pattern
def lower_to_loops(
    op: linalg.StructuredOp, rewriter: Rewriter, style: SequentialLoops
) -> Replacement:
    """generic ins(%a) outs(%b) {body} -> for %i { load %a[%i]; load %b[%i]; body; store %b[%i] }"""
    if not op.is_on_buffers:
        raise Decline("the op does not work on memrefs")
    ranges = [
        [rewriter.as_value(each) for each in (0, size, 1)] for size in op.loop_sizes(rewriter)
    ]
    if not all(style.is_valid_bound(size) for _, size, _ in ranges):
        style = SequentialLoops()
    builder: Builder = rewriter
    variables: list[Value] = []
    remaining = iter(ranges)
    for kind, run in groupby(op.iterator_types):
        group = list(islice(remaining, len(list(run))))
        builder, added = style.loops(builder, group, kind == linalg.PARALLEL)
        variables += added
    _emit_iteration(builder, op, variables, style)
    return ()


def _emit_iteration(
    builder: Builder, op: linalg.StructuredOp, variables: Sequence[Value], style: SequentialLoops
) -> None:
    scalars: dict[Value, Value] = {}
    for operand, map, argument in zip(
        op.operands, op.indexing_maps, op.body.arguments, strict=True
    ):
        if isinstance(operand.type, MemRefType):
            operand = builder.emit(style.load(operand, _indices(builder, map, variables)))
        scalars[argument] = operand
    places = [_indices(builder, map, variables) for map in op.init_maps]
    for inner in op.body.without_terminator():
        if isinstance(inner, linalg.Index):
            scalars[inner.result] = variables[inner.dim]
        else:
            builder.clone(inner, scalars)
    for value, init, indices in zip(op.yielded, op.inits, places, strict=True):
        builder.insert(style.store(scalars.get(value, value), init, indices))


def _indices(builder: Builder, map: AffineMap, variables: Sequence[Value]) -> list[Value]:
    return [
        affine.composed_apply_op(builder, map.with_results([index]), variables).result
        if loop is None
        else variables[loop]
        for index, loop in zip(map.results, map.dim_positions, strict=True)
    ]

"""Folds a batch normalization, or any other constant scale and shift, into the weights."""

from typing import NamedTuple

import numpy as np

from pyopt.analysis.contractions import multiplicands_of
from pyopt.cpu.graph.constants import constant_of, contents, is_known
from pyopt.cpu.graph.views import Axis, View
from pyopt.dialects import arith, linalg, shaped
from pyopt.ir import AffineMap, Operation, Value
from pyopt.ir.permutations import inverted
from pyopt.ir.types import f32, f64
from pyopt.rewrite import Decline, NoMatch, Rewriter, housekeeping, pattern
from pyopt.runtime.arrays import compact
from pyopt.runtime.dtypes import Data


class _Step(NamedTuple):
    """`op` gives `x * scale + shift`. Both broadcast to the shape of x."""

    op: linalg.Generic
    scale: Data
    shift: Data


@housekeeping
@pattern
def fold_scale_into_weights(op: linalg.Generic, rewriter: Rewriter) -> None:
    """(conv(%x, W) - mean) * scale + bias -> conv(%x, W * scale), from (bias - mean * scale) on"""
    if multiplicands_of(op) != tuple(op.body.arguments[:2]) or not op.results or op.all_effects():
        raise NoMatch("it is not a plain product")
    [init], [output], element = op.inits, op.init_maps, op.yielded[0].type
    side = next((n for n in (1, 0) if is_known(op.inputs[n])), None)
    if side is None or element not in (f32, f64) or not output.is_projected_permutation:
        raise NoMatch("it has no constant weights of f32 or f64")
    weights = op.indexing_maps[side]
    if not weights.is_projected_permutation or (start := _repeated(init)) is None:
        raise NoMatch("its weights or its init do not suit")
    foreign = [
        dim for dim, loop in enumerate(output.selected_dims) if loop not in weights.used_dims
    ]
    steps: list[_Step] = []
    scale, shift = np.ones([1] * len(output.results)), start
    while step := _step_after((steps[-1].op if steps else op).results[0]):
        if any(each.shape[dim] > 1 for each in (step.scale, step.shift) for dim in foreign):
            break
        steps.append(step)
        scale, shift = scale * step.scale, shift * step.scale + step.shift
    if (scale == 1).all():
        raise NoMatch("its result is not scaled by a constant for each column")
    old = contents(op.inputs[side]).data
    by_loop = _along_loops(scale, output)
    with np.errstate(all="ignore"):
        factor = _along_operand(by_loop, weights).astype(old.dtype)
        new, shift = old * factor, shift.astype(old.dtype)
    if not (np.isfinite(new).all() and np.isfinite(shift).all()) or np.count_nonzero(
        new
    ) != np.count_nonzero(old):
        raise Decline("a scaled weight would be zero or not finite")
    varying = [dim for dim, size in enumerate(shift.shape) if size > 1]
    base = rewriter.emit(constant_of(shift.squeeze(), element))
    axes = [
        (Axis(size, varying.index(dim) if dim in varying else None),)
        for dim, size in enumerate(shaped.sizes_of(rewriter, init))
    ]
    spread = View(base, tuple(axes)).stored(rewriter, range(len(axes))).base
    rewriter.set_operand(
        op,
        side,
        shaped.cast_to(rewriter, rewriter.emit(constant_of(new, element)), op.inputs[side].type),
    )
    rewriter.set_operand(op, 2, shaped.cast_to(rewriter, spread, init.type))
    for step in steps:
        rewriter.replace(step.op, op.results)


def _repeated(init: Value) -> Data | None:
    """The numbers of a constant, of size 1 along each dimension where they repeat."""
    op = init.owner
    if isinstance(op, linalg.StructuredOp) and op.only_moves_elements and op.is_all_parallel:
        return _constant_input(op, op.body.arguments[0])
    return _defined(init) if is_known(init) else None


def _defined(value: Value) -> Data | None:
    array = contents(value)
    return None if array.count_undefined() else compact(array.data).astype(np.float64)


def _constant_input(op: linalg.StructuredOp, value: Value) -> Data | None:
    """What a value of the body is at each element of the output, if it is a constant."""
    [output], map = op.init_maps, AffineMap.of(op.num_loops, [])
    if value in op.body.arguments:
        value, map = op.operands[value.index], op.indexing_maps[value.index]
    if not (is_known(value) and map.is_projected_permutation and output.is_permutation):
        return None
    data = _defined(value)
    return None if data is None else _along_operand(_along_loops(data, map), output)


def _along_loops(data: Data, map: AffineMap) -> Data:
    """From an axis for each of the map's results to one for each of its loops."""
    order = [*map.selected_dims, *map.unused_dims]
    return data.reshape(data.shape + (1,) * len(map.unused_dims)).transpose(inverted(order))


def _along_operand(data: Data, map: AffineMap) -> Data:
    """The reverse. The data must not vary along the loops that the map lacks."""
    return data.transpose([*map.selected_dims, *map.unused_dims]).reshape(map.select(data.shape))


def _step_after(value: Value) -> _Step | None:
    op: Operation | None = value.users[0] if value.has_one_use else None
    if not isinstance(op, linalg.Generic) or op.result_types != (value.type,):
        return None
    if value not in op.inputs or op.indexing_maps[op.inputs.index(value)] is not op.init_maps[0]:
        return None
    x, work = op.body.arguments[op.inputs.index(value)], op.body.without_terminator()
    if len(work) != 1 or op.yielded != list(work[0].results) or work[0].operands.count(x) != 1:
        return None
    others = [each for each in work[0].operands if each is not x]
    if len(others) != 1 or (constant := _constant_input(op, others[0])) is None:
        return None
    one, is_first = np.ones_like(constant), work[0].operands[0] is x
    match work[0]:
        case arith.AddF():
            return _Step(op, one, constant)
        case arith.SubF() if is_first:
            return _Step(op, one, -constant)
        case arith.MulF() if np.isfinite(constant).all():
            return _Step(op, constant, one * 0)
    return None

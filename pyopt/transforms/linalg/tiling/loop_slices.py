"""Which elements the iterations of an existing loop read and write, as far as its slices show."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from pyopt.analysis.graphs import reachable
from pyopt.analysis.ranges.coverage import reaches_every_element
from pyopt.dialects import linalg, scf, shaped, tensor
from pyopt.dialects.affine.value_map import AffineValueMap
from pyopt.ir import DYNAMIC, BlockArgument, Mixed, Operation, Value
from pyopt.ir.affine import Dim
from pyopt.ir.affine.flatten import ONE
from pyopt.ir.blocks import ancestors_of
from pyopt.ir.interfaces import LoopLike
from pyopt.ir.values import constant_int
from pyopt.transforms.linalg.tiling.box import Span, is_whole, spans_of
from pyopt.transforms.linalg.tiling.kinds import loops_of


def origins(value: Value) -> Iterator[Value]:
    """What a loop-carried value starts as, in its loop and then in those around it."""
    while isinstance(value, BlockArgument) and isinstance(loop := value.block.parent, LoopLike):
        inits = {each.argument: each.init for each in loop.carried()}
        if value not in inits:
            return
        value = inits[value]
        yield value


def moves_with_loops(slice: tensor.ExtractSlice, outermost: Operation) -> bool:
    """Whether the slice's place depends on every counter, of this op and the loops inside it."""
    inputs, around = _inputs_of(slice.offsets), filter(outermost.contains, ancestors_of(slice))
    return all(_counts_with(loop, inputs) for loop in around if isinstance(loop, LoopLike))


def owns_tile(slice: tensor.ExtractSlice, carried: Value, container: Operation) -> bool:
    """Whether the slice is just the box that this iteration, and no other, writes to the tensor."""
    write = _only_write(carried)
    return (
        write is not None
        and list(map(_formulas, spans_of(write))) == list(map(_formulas, spans_of(slice)))
        and moves_with_loops(slice, container)
    )


def may_cover(slice: tensor.ExtractSlice, loop: scf.Forall) -> bool:
    """False if the constants show that the slices of all iterations miss some element."""
    factors = list(map(constant_int, [*loop.upper_bounds, *slice.sizes]))
    total = slice.source.ranked_type.size
    if total == DYNAMIC or None in factors or not loop.is_normalized:
        return True
    return math.prod(filter(None, factors)) >= total


def covers(slice: tensor.ExtractSlice, loop: scf.Forall) -> bool:
    """Whether the slices of all iterations tile their source, as the loop tiles an output."""
    writes = filter(None, map(_only_write, loop.iter_args))
    return (
        slice.parent is loop
        and reaches_every_element(slice, loop)
        and moves_with_loops(slice, loop)
        and any(_is_cut_like(slice, write) for write in writes)
    )


def reads_elements(user: Operation, output: Value) -> bool:
    """Whether a user of a shared output depends on what that holds."""
    if isinstance(user, tensor.ExtractSlice):
        return not all(_is_overwritten(op, position) for op, position in user.result.uses)
    if isinstance(user, tensor.ParallelInsertSlice):
        return user.source is output
    return not isinstance(user, tensor.Dim)


def _counts_with(loop: LoopLike, values: set[Value]) -> bool:
    """A loop without counters, such as a `while`, may come back to the same place."""
    return bool(loop.counters()) and all(each.variable in values for each in loop.counters())


def _is_overwritten(op: Operation, position: int) -> bool:
    if not isinstance(op, linalg.StructuredOp) or position not in op.init_positions:
        return False
    return not loops_of(op).reads_init(op.init_positions.index(position))


def _only_write(carried: Value) -> tensor.SliceInsertion | None:
    writes = [op for op in carried.users if isinstance(op, tensor.SliceInsertion)]
    return writes[0] if len(writes) == 1 else None


def _formula_of(index: Mixed) -> AffineValueMap:
    """The index with every `affine.apply` merged in. Equal formulas have equal values."""
    if isinstance(index, int):
        return AffineValueMap((ONE * index,))
    return AffineValueMap((Dim(0),), (index,)).composed()


def _inputs_of(indices: Iterable[Mixed]) -> set[Value]:
    """The block arguments from which the indices are computed."""
    needed = reachable(shaped.dynamic_sizes(indices), lambda v: v.owner.operands if v.owner else ())
    return {value for value in needed if value.owner is None}


def _formulas(span: Span) -> Hashable:
    return tuple(map(_formula_of, span))


def _is_cut_like(slice: shaped.Slice, model: shaped.Slice) -> bool:
    """Whether they have the same spans, but for dimensions that stay in place and are whole."""
    own, others = _dimensions(slice), _dimensions(model)
    moving = [Counter(each.key for each in side if each.moves) for side in (own, others)]
    keys = {each.key for each in others}
    return moving[0] == moving[1] and all(each.is_whole or each.key in keys for each in own)


class _Dimension(NamedTuple):
    key: Hashable  # its size, and the span taken of it
    moves: bool
    is_whole: bool


def _dimensions(slice: shaped.Slice) -> list[_Dimension]:
    spans = enumerate(zip(slice.whole.ranked_type.shape, spans_of(slice), strict=True))
    return [
        _Dimension(
            (extent, _formulas(span)),
            constant_int(span.offset) is None,
            is_whole(span, slice.whole, dim, extent),
        )
        for dim, (extent, span) in spans
    ]

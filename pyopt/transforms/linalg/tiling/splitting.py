"""Cuts one loop of an op in two."""

from collections.abc import Sequence

from pyopt.analysis.ranges import range_of
from pyopt.dialects import affine, tensor
from pyopt.ir import DYNAMIC, Mixed, Operation, Value
from pyopt.ir.affine import Dim
from pyopt.rewrite import Decline, Rewriter
from pyopt.transforms.linalg.tiling.base import LoopNest
from pyopt.transforms.linalg.tiling.box import Span, Spans, as_box
from pyopt.transforms.linalg.tiling.kinds import loops_of, writing_to
from pyopt.transforms.linalg.tiling.plan import Tiling, make_plan


def split(op: Operation, rewriter: Rewriter, loop: int, point: Mixed) -> list[Operation]:
    """op over 0..100 -> op over 0..42; op over 42..100

    Gives the two parts, or just the op if the point is known to lie past the loop's end.
    """
    nest = loops_of(op)
    _check_split(nest, loop, point)

    domain = nest.domain(rewriter)
    extent = domain[loop].size
    point = affine.composed_min(rewriter, [Dim(0), Dim(1)], [point, extent])
    if (rest := affine.composed_apply(rewriter, Dim(0) - Dim(1), [extent, point])) == 0:
        return [op]
    parts, results = [], nest.destinations(rewriter)
    for span in Span(0, point), Span(point, rest):
        domain[loop] = span
        part, results = _run_part(op, rewriter, domain, results)
        parts.append(part)
    rewriter.replace(op, results)
    return parts


def _check_split(nest: LoopNest[Operation], loop: int, point: Mixed) -> None:
    if make_plan(nest, Tiling([*[0] * loop, point])).cuts:
        nest.check_order([loop, *range(len(nest.extents))])
    (low, high, _), extent = range_of(point), nest.extents[loop]
    leaves_none_empty = low > 0 and extent != DYNAMIC and (high < extent or low == high)
    if not leaves_none_empty and not nest.allows_empty_tiles(loop):
        raise Decline("a part may be empty, and its windows would then be out of bounds")


def _run_part(
    op: Operation, rewriter: Rewriter, box: Spans, inits: Sequence[Value]
) -> tuple[Operation, list[Value]]:
    """The op on one box of its iterations, and the inits with its results put in."""
    with writing_to(rewriter, op, dict(enumerate(inits))) as nest:
        part = nest.restrict(rewriter, box)
    results = []
    for number, (value, init) in enumerate(zip(part.values, inits, strict=True)):
        place = loops_of(op).result_box(rewriter, number, box)
        results.append(rewriter.emit(tensor.InsertSlice.create(value, init, *as_box(place))))
    return part.op, results

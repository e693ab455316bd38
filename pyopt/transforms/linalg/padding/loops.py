"""Pads the loops of a structured op to given sizes, and each operand as far as those reach."""

from collections.abc import Sequence

from pyopt.analysis.ranges import upper_bound
from pyopt.dialects import affine, linalg, shaped, tensor
from pyopt.ir import AffineExpr, AffineMap, Attribute, Mixed, Value
from pyopt.ir.affine import Dim, Symbol
from pyopt.ir.types import TensorType
from pyopt.rewrite import Builder, Decline, Rewriter
from pyopt.transforms.linalg.padding.operands import Padded, run_on_padded
from pyopt.transforms.linalg.padding.values import checked_paddings, divides
from pyopt.transforms.linalg.tiling.structured import is_increasing
from pyopt.transforms.tensor.reshaping import pad_to


def pad_loops(
    op: linalg.StructuredOp,
    rewriter: Rewriter,
    sizes: Sequence[int],
    values: Sequence[Attribute],
    *,
    as_multiples: bool,
) -> Padded:
    """op(%a : ?x5) -> extract_slice (op(pad %a : 8x5)), for the sizes [8, 0]

    Unless they are multiples, the caller promises that no dynamic loop is longer than its size.
    """
    if not op.is_on_tensors:
        raise Decline("it does not work on tensors")
    extents = op.static_loop_sizes
    wanted = {loop: size for loop, size in enumerate(sizes[: op.num_loops]) if size}
    for loop, size in wanted.items():
        if size < max(1, 0 if as_multiples else extents[loop]):
            raise Decline(f"loop {loop} cannot be padded to {size}")
    if not all(is_increasing(index) for map in op.indexing_maps for index in map.results):
        raise Decline("an index does not grow with its loops")
    growing = [
        loop
        for loop, size in wanted.items()
        if extents[loop] != size and not (as_multiples and divides(size, extents[loop]))
    ]
    paddings = checked_paddings(op, growing, values)
    tensors = [i for i, type in enumerate(op.operand_types) if isinstance(type, TensorType)]
    if lacking := [position for position in tensors if paddings[position] is None]:
        raise Decline(f"there is no padding value for operand #{lacking[0]}")

    old, rewriter, operands = op.loop_sizes(rewriter), rewriter.after(op), list(op.operands)

    def last_iteration(loop: int) -> Mixed:
        size: Mixed = wanted.get(loop, old[loop])
        if as_multiples and (step := wanted.get(loop)) and upper_bound(old[loop]) != step:
            size = affine.composed_apply(rewriter, Dim(0).ceildiv(step) * step, [old[loop]])
        return affine.composed_apply(rewriter, Dim(0) - 1, [size])

    for position in tensors:
        operand, padding, full = operands[position], paddings[position], []
        for dim, index in enumerate(op.indexing_maps[position].results):
            lasts = [last_iteration(i) if i in index.dims else 0 for i in range(op.num_loops)]
            full.append(_size_for(rewriter, operand, dim, index, lasts))
        assert padding is not None
        value = rewriter.constant(padding, operand.ranked_type.element)
        operands[position] = pad_to(rewriter, operand, full, value)
    padded, results = run_on_padded(op, rewriter, operands)
    rewriter.replace(op, results)
    pads = filter(None, (operand.defined_by(tensor.Pad) for operand in operands))
    return Padded(padded, list(pads), ())


def _size_for(
    builder: Builder, operand: Value, dim: int, index: AffineExpr, lasts: Sequence[Mixed]
) -> Mixed:
    """What a dimension is padded to. Under a window, it may already be longer than is needed."""
    needed = affine.composed_apply(builder, AffineMap.of(len(lasts), [index + 1]), lasts)
    if isinstance(index, Dim):
        return needed
    own = shaped.size_of(builder, operand, dim)
    return affine.composed_max(builder, [Symbol(0), Symbol(1)], [needed, own])

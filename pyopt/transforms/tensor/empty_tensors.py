"""Whatever is made from nothing but `tensor.empty` is another `tensor.empty`."""

from collections.abc import Sequence

from pyopt.dialects import shaped, tensor
from pyopt.ir import Mixed, Value
from pyopt.ir.types import TensorType
from pyopt.rewrite import Builder, Decline, Replacement, Rewriter, housekeeping, pattern

Rearrangement = tensor.ExtractSlice | tensor.CollapseShape | tensor.ExpandShape | tensor.Concat


@housekeeping
@pattern
def rearrange_empty(
    op: Rearrangement, rewriter: Rewriter, fold_single_use_only: bool = False
) -> Replacement:
    """collapse_shape(empty() : 1x4) -> empty() : 4"""
    sources = op.inputs if isinstance(op, tensor.Concat) else [op.source]
    if not all(source.defined_by(tensor.Empty) for source in sources):
        raise Decline("an operand does not come from tensor.empty")
    if fold_single_use_only and not all(source.has_one_use for source in sources):
        raise Decline("the empty tensor has other users")
    [sizes] = op.result_sizes(rewriter)
    return shaped.cast_to(rewriter, empty_like(rewriter, op.result, sizes), op.result.type)


def empty_like(builder: Builder, model: Value, sizes: Sequence[Mixed]) -> Value:
    """A tensor of these sizes, with the model's element type and encoding."""
    assert isinstance(model.type, TensorType)
    return builder.emit(tensor.Empty.create(sizes, model.type.element, model.type.encoding))

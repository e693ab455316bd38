"""Moves each kernel into a function on tensors. Equal kernels share one.

The function's last parameters are the dynamic sizes of its result, so that a caller can allocate.
"""

from collections.abc import Iterator
from functools import partial

from pyopt.cpu.graph.constants import is_known
from pyopt.cpu.graph.sizes import total
from pyopt.cpu.kernels.grouping import find_kernels
from pyopt.cpu.kernels.shapes import Shapes
from pyopt.cpu.kernels.stages import Stages
from pyopt.dialects import func, linalg, shaped, tensor
from pyopt.ir import Block, Operation, Value
from pyopt.ir.blocks import blocks_of
from pyopt.ir.types import TensorType
from pyopt.rewrite import Replacement, Rewriter, pattern
from pyopt.rewrite.apply import apply_first, erase_dead_ops
from pyopt.transforms.func.descriptions import describe
from pyopt.transforms.func.outlining import Outliner

Computing = linalg.StructuredOp | tensor.Pad | tensor.Concat


def is_weight(value: Value) -> bool:
    return isinstance(value.type, TensorType) and is_known(value)


def form_kernels(module: Operation) -> None:
    outliner = Outliner(module)
    for function in module.regions[0].entry:
        if not isinstance(function, func.Func) or func.KERNEL in function.attributes:
            continue
        found = list(map(Stages, _blocks_in(function)))
        kernels = {k.output.owner: k.ops for each in found for k in find_kernels(each, is_weight)}
        reasons = {op: why for each in found for op, why in each.declined.items()}
        configured = form_kernel.configured(kernels=kernels, reasons=reasons, outliner=outliner)
        # Any other op costs nothing, or is a part of a later one's kernel: it needs no remark.
        for op in function.walk_post_order():
            if isinstance(op, Computing) and (op in kernels or op in reasons):
                apply_first([configured], op)
        erase_dead_ops(function)


def _blocks_in(op: Operation) -> Iterator[Block]:
    """Not those that compute single elements."""
    for block in blocks_of(op) if op.dialect in ("func", "scf", "affine") else ():
        yield block
        for inner in block:
            yield from _blocks_in(inner)


@pattern
def form_kernel(
    op: Computing,
    rewriter: Rewriter,
    kernels: dict[Operation, list[Operation]],
    reasons: dict[Operation, Exception],
    outliner: Outliner,
) -> Replacement:
    """relu(conv(%x, %w) + %b) -> call @kernel(%x, %w, %b)"""
    if op not in kernels:
        raise reasons[op]
    ops = kernels[op]
    shapes = Shapes(
        set(ops), partial(shaped.size_of, rewriter), lambda size: size, partial(total, rewriter)
    )
    sizes = shaped.sizes_for(rewriter, shapes.of(op.result), op.result.ranked_type.shape)
    inputs = outliner.inputs_of(ops)
    tensors = [each for each in (*inputs, op.result) if isinstance(each.type, TensorType)]
    return outliner.call(
        ops,
        [*inputs, *shaped.dynamic_sizes(sizes)],
        describe(ops, tensors),
        distinction=tuple(map(is_weight, inputs)),
    )

"""Gathers stages into kernels. Those of one kernel run together, on a block of rows at a time.

So the scores of an attention, and the sums of a normalization, never leave the cache.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pyopt.cpu.kernels.stages import Read, Stage, Stages
from pyopt.dialects import tensor
from pyopt.ir import Operation, Value

_SMALL = 1 << 13  # elements that are not worth dividing into rows
_MOST_STAGES = 12  # LLVM is quickest on small functions, and more of those are equal


@dataclass(eq=False)
class Kernel:
    """`rows` has, for each tensor that it writes, the dimensions that count the rows."""

    output: Value
    stages: list[Stage]  # the last one first
    rows: dict[Value, list[int]]

    @property
    def ops(self) -> list[Operation]:
        """In the order of their block."""
        ops = {op: None for stage in self.stages for op in stage.ops}
        assert self.output.block
        if not self.output.block.is_ordered:
            self.output.block.renumber()
        return sorted(ops, key=lambda op: op.order)


def find_kernels(stages: Stages, is_weight: Callable[[Value], bool]) -> list[Kernel]:
    """The last one first. Each has one output, so it can run in the place of that."""
    writers: dict[Value, list[Stage]] = defaultdict(list)
    for stage in stages.all:
        writers[stage.dest].append(stage)
    kernels: list[Kernel] = []
    kernel_of: dict[Stage, Kernel] = {}
    closed: set[Kernel] = set()
    for value, parts in writers.items():
        reads = stages.reads[value]
        readers = {kernel_of[read.stage] for read in reads}
        divisible = _divisible_dims(value, parts)
        # Block after block of rows would fetch all the weights again.
        is_alone = any(is_weight(factor) for stage in parts for factor, _ in stage.factors)
        kernel = readers.pop() if len(readers) == 1 else None
        may_join = kernel not in closed and not is_alone and not stages.escapes(value)
        if (
            kernel
            and may_join
            and len(kernel.stages) < _MOST_STAGES
            and _join(kernel, value, reads, divisible)
        ):
            kernel.stages += parts
        else:
            kernels.append(kernel := Kernel(value, list(parts), {value: divisible}))
            closed.update([kernel] * is_alone)
        kernel_of.update(dict.fromkeys(parts, kernel))
    return kernels


def _divisible_dims(value: Value, parts: Sequence[Stage]) -> list[int]:
    dims = range(value.ranked_type.rank)
    whole: set[int] = set()
    if isinstance(op := value.owner, tensor.Concat):
        whole.add(op.dim)
    elif isinstance(op, tensor.Pad):
        whole.update(dim for dim in dims if (op.low[dim], op.high[dim]) != (0, 0))
    if any(len(stage.factors) > 1 for stage in parts):
        whole.update(dims[-1:])  # a product's columns
    return [dim for dim in dims if dim not in whole]


def _join(kernel: Kernel, value: Value, reads: Sequence[Read], divisible: Sequence[int]) -> bool:
    """Whether each row of the kernel needs only its own part of the value. Then it is added.

    While the rows are still single elements, they may grow along the last dimensions for that.
    """
    rows, type = kernel.rows[kernel.output], kernel.output.ranked_type
    dims = []
    for row in range(len(rows)):
        loops = [(read.position, kernel.rows[read.stage.dest][row]) for read in reads]
        found = {position.index(loop) if loop in position else None for position, loop in loops}
        if len(found) > 1 or (dim := found.pop()) is None or dim not in divisible:
            break
        dims.append(dim)
    types = [each.ranked_type for each in (*kernel.rows, value)]
    is_small = all(each.is_static and each.size <= _SMALL for each in types)
    may_grow = bool(dims) and type.rank - 1 in rows
    if not is_small and not may_grow and (len(dims) < len(rows) or not dims):
        return False
    kernel.rows = {each: old[: len(dims)] for each, old in kernel.rows.items()} | {value: dims}
    return True

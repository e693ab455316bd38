"""The iterations of a structured op as the lanes of a vector, with a dimension for each loop."""

from collections.abc import Iterable, Sequence

from pyopt.dialects import linalg, shaped, vector
from pyopt.dialects.vector.common import Extent, from_extents
from pyopt.ir import DYNAMIC, Operation, Type, Value
from pyopt.ir.types import VectorType, element_type, i1
from pyopt.rewrite import Builder
from pyopt.transforms.linalg.vectorize.transfers import box_mask, insert_masked


class Lanes:
    """A lane past the end of a loop is *idle*: masks keep it from memory and from reductions."""

    def __init__(
        self, builder: Builder, op: linalg.StructuredOp, extents: list[Extent], sizes_match: bool
    ) -> None:
        self.builder = builder
        self.extents = extents
        self.loops = range(op.num_loops)
        self.loop_sizes = op.static_loop_sizes
        self._sizes_match = sizes_match
        self._bounds = [self._measure(op, loop) for loop in self.loops]
        self._masks: dict[tuple[int, ...], Value] = {}

    def _measure(self, op: linalg.StructuredOp, loop: int) -> Value:
        if self.loop_sizes[loop] != DYNAMIC:
            return self.builder.constant(self.loop_sizes[loop])
        position, dim = op.loop_sources[loop]
        size = shaped.unfolded_size_of(self.builder, op.operands[position], dim)
        return self.builder.as_value(size)

    def type(self, element: Type, loops: Iterable[int] | None = None) -> VectorType:
        """A vector along these loops, or along all."""
        chosen = self.loops if loops is None else loops
        return from_extents([self.extents[loop] for loop in chosen], element)

    def spread(self, value: Value, like: VectorType | None = None) -> Value:
        """Broadcasts a scalar, or a vector along the last loops."""
        element = element_type(value.type)
        type = like.with_element(element) if like else self.type(element)
        if value.type is type:
            return value
        broadcast = vector.Broadcast.create(value, type)
        return self.builder.emit_folded(broadcast) if type.rank else self.builder.emit(broadcast)

    def may_idle(self, loop: int) -> bool:
        size = self.loop_sizes[loop]
        return not self._sizes_match if size == DYNAMIC else self.extents[loop] != Extent(size)

    def mask(self, loops: Iterable[int]) -> Value | None:
        """True in the busy lanes. None if all are."""
        key = tuple(loops)
        if key not in self._masks and any(map(self.may_idle, key)):
            bounds = [self._bounds[loop] for loop in key]
            self._masks[key] = box_mask(self.builder, bounds, self.type(i1, key))
        return self._masks.get(key)

    def masked(self, op: Operation, loops: Iterable[int] | None = None) -> Sequence[Value]:
        """Inserts an op that works along these loops, or along all, and gives its results."""
        mask = self.mask(self.loops if loops is None else loops)
        if self._sizes_match and isinstance(op, vector.Transfer):
            shape, dims = op.base_type.shape, op.permutation_map.dim_positions
            op.in_bounds = [
                known or (dim is not None and shape[dim] == DYNAMIC)
                for known, dim in zip(op.in_bounds, dims, strict=True)
            ]
        return insert_masked(self.builder, op, mask)

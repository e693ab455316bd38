"""Views of the same elements, in the same order, under another shape."""

import math

from pyopt.dialects import shaped
from pyopt.dialects.memref.common import STRIDED_MEMREF, one_dimensional
from pyopt.dialects.memref.layout import (
    Layout,
    contiguous_like,
    layout_of,
    memref_type,
    strided_like,
    times,
)
from pyopt.dialects.shaped import Groups, collapsed_shape, static_sizes
from pyopt.ir import DYNAMIC, Effect
from pyopt.ir.constraints import ANY_MEMREF, INDEX, SIGNLESS_INTEGER
from pyopt.ir.fields import Operand, Result
from pyopt.ir.interfaces import ViewLike
from pyopt.ir.type_rules import by_default
from pyopt.ir.types import MemRefType


def expanded_type(source: MemRefType, groups: Groups, shape: tuple[int, ...]) -> MemRefType:
    if source.has_identity_layout:
        return contiguous_like(source, shape)
    layout, strides = layout_of(source), [1] * len(shape)
    for group, stride in zip(groups, layout.strides, strict=True):
        for dim in reversed(group):
            strides[dim], stride = stride, times(stride, shape[dim])
    return strided_like(source, shape, Layout(tuple(strides), layout.offset))


def collapsed_type(source: MemRefType, groups: Groups) -> MemRefType | None:
    """None if the dimensions of some group are known not to be contiguous."""
    shape = collapsed_shape(source.shape, groups)
    if source.has_identity_layout:
        return contiguous_like(source, shape)
    layout, strides = layout_of(source), []
    for group in groups:
        # The stride of a dimension of size 1 means nothing, and a `?` may turn out to be 1.
        innermost = max((dim for dim in group if source.shape[dim] != 1), default=group[0])
        is_known = source.shape[innermost] != DYNAMIC or innermost == group[0]
        step = layout.strides[innermost] if is_known else DYNAMIC
        strides.append(step)
        for dim in reversed(group[:-1]):
            step, stride = times(step, source.shape[dim + 1]), layout.strides[dim]
            if source.shape[dim] != 1 and DYNAMIC not in (step, stride) and step != stride:
                return None
    return strided_like(source, shape, Layout(tuple(strides), layout.offset))


class Reassociation(shaped.Reassociation):
    source = Operand(STRIDED_MEMREF)
    result = Result(STRIDED_MEMREF)

    @property
    def inferred_type(self) -> MemRefType | None:
        """What the result's type must be, once the groups are verified. None if none would do."""
        raise NotImplementedError

    def verify_groups(self) -> None:
        expanded, collapsed = self.expanded.ranked_type.shape, self.collapsed.ranked_type.shape
        if len(expanded) < len(collapsed):
            source, result = self.source.ranked_type.rank, self.result.ranked_type.rank
            noun, order = ("an expansion", ">") if source > result else ("a collapse", "<")
            raise self.error(
                f"has source rank {source} and result rank {result}. "
                f"This is not {noun} ({source} {order} {result})."
            )
        if len(self.groups) != len(collapsed):
            raise self.error(
                f"invalid number of reassociation groups: found {len(self.groups)}, "
                f"expected {len(collapsed)}"
            )
        covered = 0
        for position, group in enumerate(self.groups):
            for dim in group:
                if dim != covered:
                    raise self.error("reassociation indices must be contiguous")
                if dim >= len(expanded):
                    raise self.error(f"reassociation index {dim} is out of bounds")
                covered += 1
            self._verify_size(position, collapsed[position], [expanded[dim] for dim in group])
        if not collapsed and set(expanded) - {1}:
            raise self.error("rank 0 memrefs can only be extended/collapsed with/from ones")
        if collapsed and covered != len(expanded):
            raise self.error(
                f"expanded rank ({len(expanded)}) inconsistent with "
                f"number of reassociation indices ({covered})"
            )
        if not all(self.groups):
            raise self.error("reassociation groups must not be empty")

    def _verify_size(self, dim: int, size: int, parts: list[int]) -> None:
        if (size == DYNAMIC) != (DYNAMIC in parts):
            raise self.error(
                f"collapsed dim ({dim}) must be dynamic if and only if "
                "reassociation group is dynamic"
            )
        if size not in (DYNAMIC, math.prod(parts)):
            raise self.error(
                f"collapsed dim size ({size}) must equal "
                f"reassociation group size ({math.prod(parts)})"
            )


class ExpandShape(Reassociation, shaped.Expand, ViewLike, name="memref.expand_shape"):
    """A view that splits dimensions."""

    result_name = "expand_shape"

    @property
    def inferred_type(self) -> MemRefType:
        return expanded_type(memref_type(self.source), self.groups, self.result.ranked_type.shape)

    def verify_self(self) -> None:
        self.verify_groups()
        result, wanted = memref_type(self.result), self.inferred_type
        if result is not wanted:
            raise self.error(f"expected expanded type to be '{wanted}' but found '{result}'")
        self.verify_output_shape("bounds")
        for dim, size in enumerate(static_sizes(self.output_shape)):
            if result.shape[dim] not in (DYNAMIC, size):
                raise self.error(f"invalid output shape provided at pos {dim}")


class CollapseShape(Reassociation, shaped.Collapse, ViewLike, name="memref.collapse_shape"):
    """A view that merges neighbouring dimensions."""

    result_name = "collapse_shape"
    traits = (by_default(result=collapsed_type),)

    @property
    def inferred_type(self) -> MemRefType | None:
        return collapsed_type(memref_type(self.source), self.groups)

    def verify_self(self) -> None:
        self.verify_groups()
        result, wanted = self.result.type, self.inferred_type
        if wanted is None:
            raise self.error("invalid source layout map or collapsing non-contiguous dims")
        if result is not wanted:
            raise self.error(f"expected collapsed type to be '{wanted}' but found '{result}'")


class Reshape(shaped.Reshape, ViewLike, name="memref.reshape"):
    """A view whose sizes are read from another memref."""

    effects = Effect.READ  # the shape is in memory

    source = Operand(ANY_MEMREF)
    shape = Operand(one_dimensional(SIGNLESS_INTEGER | INDEX))
    result = Result(ANY_MEMREF)

    def verify_self(self) -> None:
        self.verify_element_types("memref")
        for noun, type in (("source", self.source.type), ("result", self.result.type)):
            if isinstance(type, MemRefType) and not type.has_identity_layout:
                raise self.error(f"{noun} memref type should have identity affine map")
        self.verify_shape_length("memref")

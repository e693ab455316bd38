"""Ops that address a box of elements by an offset, a size and a stride for each dimension."""

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.dialects.shaped.sizes import static_sizes
from pyopt.ir import DYNAMIC, Effect, Mixed, Value
from pyopt.ir.attribute_kinds import I64_ARRAY
from pyopt.ir.field_checks import check_mixed_list
from pyopt.ir.fields import MixedOperands, Operand, Result
from pyopt.ir.permutations import without
from pyopt.ir.values import constant_int
from pyopt.syntax import CustomOp


class Box(NamedTuple):
    offsets: Sequence[Mixed]
    sizes: Sequence[Mixed]
    strides: Sequence[Mixed]


def corner_of(sizes: Sequence[Mixed]) -> Box:
    """The box of these sizes that starts at the origin."""
    return Box([0] * len(sizes), sizes, [1] * len(sizes))


class Slice(CustomOp):
    """An op on a box of elements of the value `whole`. The value `part` holds just those.

    The part's type may be rank-reduced: it may leave out dimensions of size 1.
    """

    source = Operand()
    offsets = MixedOperands("static_offsets")
    sizes = MixedOperands("static_sizes")
    strides = MixedOperands("static_strides")

    @property
    def whole(self) -> Value:
        return self.source

    @property
    def part(self) -> Value:
        return self.result

    @property
    def box(self) -> Box:
        return Box(self.offsets, self.sizes, self.strides)

    @property
    def dropped_dims(self) -> frozenset[int]:
        """The dimensions that the part leaves out. Of several neighbouring 1s, the first go."""
        kept, dropped = list(self.part.ranked_type.shape), set()
        for dim, size in reversed(list(enumerate(self.sizes))):
            if kept and (size != 1 or kept[-1] == 1):
                kept.pop()
            else:
                dropped.add(dim)
        return frozenset(dropped)

    @property
    def kept_sizes(self) -> list[Mixed]:
        """The part's sizes."""
        return without(self.sizes, self.dropped_dims)

    @property
    def has_unit_strides(self) -> bool:
        return all(constant_int(stride) == 1 for stride in self.strides)

    @property
    def has_zero_offsets(self) -> bool:
        return all(constant_int(offset) == 0 for offset in self.offsets)

    @property
    def is_identity(self) -> bool:
        """Whether the types and constants show that the part is the whole."""
        whole = self.whole.ranked_type
        return (
            self.part.type is whole
            and tuple(map(constant_int, self.sizes)) == whole.shape
            and self.has_zero_offsets
            and self.has_unit_strides
        )

    def verify_lists(self, offset_count: int, rank: int) -> None:
        """The three lists have these lengths, and a value for each entry that needs one."""
        offsets, sizes, strides = [
            I64_ARRAY.unwrap(self.properties[f"static_{noun}s"]) for noun in _NOUNS
        ]
        groups = [group for group in self.schema.operands if isinstance(group, MixedOperands)]
        for group, static in zip(groups, (offsets, sizes, strides), strict=True):
            if (found := len(self.operands[group.span(self)])) != (wanted := static.count(DYNAMIC)):
                raise self.error(
                    f"expected the number of '{group.name}' to match the number of dynamic "
                    f"entries in '{group.static.key}' ({found} vs {wanted})",
                    named=False,
                )
        if len(offsets) != len(sizes) and not len(offsets) == offset_count == 1:
            raise self._ranks_differ("offsets", len(offsets), "sizes", len(sizes))
        if len(sizes) != len(strides):
            raise self._ranks_differ("sizes", len(sizes), "strides", len(strides))
        for noun, count in zip(_NOUNS, (offset_count, rank, rank), strict=True):
            check_mixed_list(self, f"{noun}s", noun, count)
        for noun, static in (("offsets", offsets), ("sizes", sizes)):
            for item in static:
                if DYNAMIC < item < 0:
                    message = f"expected {noun} to be non-negative, but got {item}"
                    raise self.error(message, named=False)

    def _ranks_differ(self, first: str, m: int, second: str, n: int) -> Exception:
        return self.error(
            f"expected mixed {first} rank to match mixed {second} rank ({m} vs {n}) "
            "so the rank of the result type is well-formed.",
            named=False,
        )

    def verify_bounds(self) -> None:
        shape = self.whole.ranked_type.shape
        if fault := bounds_fault(shape, self.offsets, self.sizes, self.strides):
            raise self.error(fault, named=False)


_NOUNS = ("offset", "size", "stride")


class SliceExtraction(Slice):
    syntax = "$source `` $offsets $sizes $strides attr-dict `:` type($source) `to` type($result)"
    effects = Effect.NONE

    result = Result()


def rank_reduction(full: Sequence[int], reduced: Sequence[int]) -> frozenset[int] | None:
    """The 1s to take out of one shape to get another, if any do. Of neighbours, the last go."""
    remaining, dropped = list(reversed(reduced)), set()
    for dim, size in enumerate(full):
        if remaining and remaining[-1] == size:
            remaining.pop()
        elif size == 1:
            dropped.add(dim)
        else:
            return None
    return None if remaining else frozenset(dropped)


def bounds_fault(
    shape: Sequence[int], offsets: Sequence[Mixed], sizes: Sequence[Mixed], strides: Sequence[Mixed]
) -> str:
    """Why a box does not fit in a shape, going by its integers. Empty if it may fit."""
    lists = zip(shape, *map(static_sizes, (offsets, sizes, strides)), strict=True)
    for dim, (extent, offset, size, stride) in enumerate(lists):
        if DYNAMIC in (extent, offset):
            continue
        if offset >= extent:
            return f"offset {dim} is out-of-bounds: {offset} >= {extent}"
        if DYNAMIC not in (size, stride) and (last := offset + (size - 1) * stride) >= extent:
            return f"slice along dimension {dim} runs out-of-bounds: {last} >= {extent}"
    return ""

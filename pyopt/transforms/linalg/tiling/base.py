"""What an op must offer for a part of it to be computed alone: MLIR's `TilingInterface`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from pyopt.analysis.ranges import known_divisor
from pyopt.dialects import shaped, tensor
from pyopt.ir import Operation, Value
from pyopt.ir.values import constant_int
from pyopt.rewrite import Builder, Decline, Rewriter
from pyopt.transforms.linalg.tiling.box import Span, Spans, spans_of, whole

OpT = TypeVar("OpT", bound=Operation, covariant=True)


class Cut(NamedTuple):
    """What is known, before any op is built, of the spans to which a loop will be restricted."""

    alignment: int  # divides each offset
    stride: int | None = 1  # None where it is known only at run time

    @staticmethod
    def of(span: Span) -> Cut:
        return Cut(known_divisor(span.offset), constant_int(span.stride))


Cuts = Mapping[int, Cut]
"""The loops that are left out run in full."""


class Part(NamedTuple):
    """An op restricted to a tile."""

    op: Operation
    values: Sequence[Value]  # a part of each result
    slices: Sequence[shaped.SliceExtraction]  # of the operands


class LoopNest(Generic[OpT]):
    """An op seen as a nest of loops. Unless a kind says otherwise, they run over its result."""

    def __init__(self, op: OpT) -> None:
        self.op: OpT = op

    # Questions, which build nothing.

    @property
    def extents(self) -> Sequence[int]:
        """The static size of each loop."""
        return self.op.result.ranked_type.shape

    def is_reduction(self, loop: int) -> bool:
        return False

    def check(self, cuts: Cuts) -> None:
        """Declines unless `restrict` is right for every tile with these cuts."""
        if 0 in self.extents:
            raise Decline("the op has no iterations")
        if any(cut.stride != 1 for cut in cuts.values()):
            raise Decline(f"{self.op.name} cannot be restricted to a strided slice")

    def check_order(self, loops: Sequence[int]) -> None:
        """Declines unless the iterations may run as these loops: those over tiles, then in one."""

    def check_concurrent(self, cuts: Cuts) -> None:
        """Declines unless the tiles may run at the same time."""

    def allows_empty_tiles(self, loop: int) -> bool:
        """Whether a tile with no iterations of this loop takes slices of no elements."""
        return False

    def partitions_result(self, number: int, cuts: Cuts) -> bool:
        """Whether each element of a result belongs to exactly one tile."""
        return True

    def reads_init(self, number: int) -> bool:
        """Whether a result depends on the elements of its destination."""
        return False

    def spans_for(self, number: int, box: Spans) -> dict[int, Span]:
        """The loops to restrict in order to compute just this box of a result."""
        return dict(enumerate(box))

    def check_slice(self, number: int, slice: tensor.ExtractSlice) -> None:
        """Declines unless `restrict_to_slice` is right for this slice of a result."""
        spans = self.spans_for(number, spans_of(slice))
        if any(constant_int(span.size) == 0 for span in spans.values()):
            raise Decline("the slice is empty")
        self.check({loop: Cut.of(span) for loop, span in spans.items() if self.cuts(loop, span)})

    def cuts(self, loop: int, span: Span) -> bool:
        """Whether the span may be less than the whole loop."""
        return tuple(map(constant_int, span)) != (0, self.extents[loop], 1)

    # Construction.

    def destinations(self, builder: Builder) -> list[Value]:
        """For each result, a tensor of its size into which the tiles go."""
        assert isinstance(self.op, shaped.DestinationStyle)
        return list(map(self.op.tied_init, self.op.results))

    def domain(self, builder: Builder) -> list[Span]:
        """The full range of each loop."""
        [destination] = self.destinations(builder)
        return whole(shaped.sizes_of(builder, destination))

    def restrict(self, rewriter: Rewriter, tile: Spans) -> Part:
        """A copy of the op that runs only these iterations, on slices of its operands."""
        raise NotImplementedError

    def result_box(self, builder: Builder, number: int, tile: Spans) -> Spans:
        """Where in a result the part of a tile lies."""
        return tile

    def restrict_to_slice(
        self, rewriter: Rewriter, number: int, slice: tensor.ExtractSlice
    ) -> Part:
        """The part that computes a slice of one result, with no dimension dropped."""
        return self.restrict(rewriter, list(self.spans_for(number, spans_of(slice)).values()))

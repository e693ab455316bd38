"""Scans, scatters, sorts and attention. Each has `ins` and `outs`, as a linalg op does."""

from collections.abc import Hashable, Sequence
from typing import ClassVar

from pyopt.dialects.shaped import DestinationStyle
from pyopt.ir import DYNAMIC, Block, Effect, Type, Value
from pyopt.ir.attribute_kinds import BOOL, I64, I64_ARRAY, attribute_kind
from pyopt.ir.attributes import FloatAttr
from pyopt.ir.constraints import RANKED_TENSOR
from pyopt.ir.fields import Operands, OptionalProperty, Property, Results, SubRegion
from pyopt.ir.permutations import without
from pyopt.ir.traits import verify_terminators
from pyopt.ir.types import FloatType, IntegerType, i1, i32
from pyopt.syntax import CustomOp

_OPERANDS = """
    (`ins` `(` $inputs^ `:` type($inputs) `)`)? `outs` `(` $dests `:` type($dests) `)`
"""
_RESULTS = "`->` type($outputs)"
_DIMENSION = "`dimension` `(` $dimension `)`"


class Yield(CustomOp, name="tm_tensor.yield"):
    """Gives the value of the body of a tm_tensor op."""

    syntax = "attr-dict ($values^ `:` type($values))?"
    effects = Effect.NONE
    is_terminator = True

    values = Operands()


class TensorOp(CustomOp, DestinationStyle):
    effects = Effect.NONE
    has_recursive_effects = True
    input_counts: ClassVar[tuple[int, ...]]
    dest_count: ClassVar[int | None]  # None for any but zero

    inputs = Operands(RANKED_TENSOR)
    dests = Operands(RANKED_TENSOR)
    outputs = Results(RANKED_TENSOR)

    @property
    def init_positions(self) -> range:
        return range(len(self.inputs), len(self.operands))

    def may_trap(self) -> bool:
        return True

    def axes(self) -> Sequence[Sequence[Hashable]]:
        """A name for each dimension of each operand. Those of one name have one size."""
        raise NotImplementedError

    def verify_operands(self) -> None:
        """What `axes` relies on, and the element types."""

    def verify_self(self) -> None:
        if len(self.inputs) not in self.input_counts:
            raise self.error(f"expected {' or '.join(map(str, self.input_counts))} `ins` operands")
        if not self.dests or self.dest_count not in (None, len(self.dests)):
            raise self.error(f"expected {self.dest_count or 'some'} `outs` operands")
        self.verify_destinations()
        self.verify_operands()
        sizes: dict[Hashable, int] = {}
        for number, (operand, axes) in enumerate(zip(self.operands, self.axes(), strict=True)):
            if operand.ranked_type.rank != len(axes):
                raise self.error(f"expected operand #{number} to have rank {len(axes)}")
            for dim, (axis, size) in enumerate(zip(axes, operand.ranked_type.shape, strict=True)):
                if size != DYNAMIC and sizes.setdefault(axis, size) != size:
                    raise self.error(
                        f"expected operand #{number} to have size {sizes[axis]} in dimension {dim}"
                    )

    def _require_one_element_type(self, *operands: Value) -> None:
        if len({each.ranked_type.element for each in operands}) > 1:
            raise self.error("expected input/output element types to be identical")


class WithBody(TensorOp):
    region = SubRegion("one")

    @property
    def body(self) -> Block:
        return self.region.entry

    def body_type(self) -> tuple[list[Type], Type]:
        """What it takes, and what it gives."""
        element = self.dests[0].ranked_type.element
        return [element, element], element

    def verify_regions(self) -> None:
        verify_terminators(self, Yield)
        arguments, result = self.body_type()
        if [each.type for each in self.body.arguments] != arguments:
            raise self.error(f"expected the region to take ({', '.join(map(str, arguments))})")
        if self.body.terminator.operand_types != (result,):
            raise self.error(f"expected the region to yield one '{result}'")


class AlongDimension(WithBody):
    """Works on each row by itself. A row is the elements that differ only in `dimension`."""

    dimension = Property(I64)

    @property
    def rank(self) -> int:
        return self.operands[0].ranked_type.rank

    def verify_operands(self) -> None:
        if not 0 <= self.dimension < self.rank:
            raise self.error(f"dimension must be within [0, {self.rank})")


class Scan(AlongDimension, name="tm_tensor.scan"):
    """A running sum, product or other combination along one dimension.

    The body takes the last result and the next element. An inclusive scan starts from the first
    element. Any other starts from the accumulator, and leaves out the last element. The second
    result holds the end of each row of the first.
    """

    syntax = f"{_DIMENSION} `inclusive` `(` $inclusive `)` attr-dict {_OPERANDS} $region {_RESULTS}"
    input_counts, dest_count = (1,), 2

    inclusive = Property(BOOL)

    def axes(self) -> list[Sequence[Hashable]]:
        dims = range(self.rank)
        return [dims, dims, without(dims, [self.dimension])]

    def verify_operands(self) -> None:
        super().verify_operands()
        self._require_one_element_type(*self.operands)


class Sort(AlongDimension, name="tm_tensor.sort"):
    """Sorts tensors together along one dimension.

    The body takes two elements of each tensor, and says whether the first may come before the
    second. Ties keep their order.
    """

    syntax = f"attr-dict {_DIMENSION} {_OPERANDS} $region {_RESULTS}"
    input_counts, dest_count = (0,), None

    def axes(self) -> list[Sequence[Hashable]]:
        return [range(self.rank)] * len(self.dests)

    def body_type(self) -> tuple[list[Type], Type]:
        return [each.ranked_type.element for each in self.dests for _ in range(2)], i1


class TopK(AlongDimension, name="tm_tensor.topk"):
    """The elements of each row that come first, and their indices.

    The body says whether one element comes before another, and a tie goes to the lower index. What
    the destinations hold competes with the input. Without a second input, an index is a position.
    """

    syntax = f"{_DIMENSION} attr-dict {_OPERANDS} $region {_RESULTS}"
    input_counts, dest_count = (1, 2), 2

    def axes(self) -> list[Sequence[Hashable]]:
        dims = range(self.rank)
        kept = ["k" if dim == self.dimension else dim for dim in dims]
        return [*[dims] * len(self.inputs), kept, kept]

    def body_type(self) -> tuple[list[Type], Type]:
        return super().body_type()[0], i1

    def verify_operands(self) -> None:
        super().verify_operands()
        self._require_one_element_type(self.inputs[0], self.dests[0])
        if any(each.ranked_type.element is not i32 for each in (*self.inputs[1:], self.dests[1])):
            raise self.error("expected input/output indices types to be int32")


class Scatter(WithBody, name="tm_tensor.scatter"):
    """Combines slices into a tensor, one after the other, at listed positions.

    Slice `n` of the updates lies along the last dimensions of the destination. Row `n` of the
    indices moves it along those of `dimension_map`. The body takes the update and the old element.
    """

    syntax = f"""
        attr-dict `unique_indices` `(` $unique_indices `)` {_OPERANDS} $region {_RESULTS}
    """
    input_counts, dest_count = (2,), 1

    dimension_map = Property(I64_ARRAY)
    unique_indices = Property(BOOL, default=True, implied=False)

    @property
    def slice_dims(self) -> range:
        """Those of the destination along which a slice lies."""
        rank = self.dests[0].ranked_type.rank
        return range(rank - self.inputs[0].ranked_type.rank + 1, rank)

    def axes(self) -> list[Sequence[Hashable]]:
        whole = [("whole", dim) for dim in range(self.slice_dims.stop)]
        return [["slices", *self.slice_dims], ["slices", "depth"], whole]

    def verify_operands(self) -> None:
        updates, indices, whole = (each.ranked_type for each in self.operands)
        moved, dims = set(self.dimension_map), set(range(whole.rank))
        self._require_one_element_type(self.inputs[0], self.dests[0])
        if indices.rank != 2 or not isinstance(indices.element, IntegerType):
            raise self.error("expected indices to be of rank 2 of integer element type")
        if indices.shape[1] != len(self.dimension_map):
            raise self.error("invalid number of dimension map entries")
        if len(moved) != len(self.dimension_map) or not moved <= dims:
            raise self.error("dimension map is invalid")
        if not 1 <= updates.rank <= whole.rank + 1:
            raise self.error(f"expected the updates to have a rank from 1 to {whole.rank + 1}")
        if moved.union(self.slice_dims) != dims:
            raise self.error("index depth and update value does not cover rank of original value")
        for dim, size in zip(self.slice_dims, updates.shape[1:], strict=True):
            if whole.shape[dim] != DYNAMIC and size > whole.shape[dim]:
                raise self.error(f"a slice of the updates exceeds original value at dim#{dim}")


class Attention(TensorOp, name="tm_tensor.attention"):
    """`softmax(scale * query @ transpose(key) + mask) @ value`, for each item of a batch.

    The scale defaults to one over the root of a query's length. A mask of booleans hides what is
    false. A row that is wholly hidden gives zeros, as in PyTorch.
    """

    syntax = f"attr-dict {_OPERANDS} {_RESULTS}"
    input_counts, dest_count = (3, 4), 1

    scale = OptionalProperty(attribute_kind(FloatAttr, "64-bit float attribute"))

    def axes(self) -> list[Sequence[Hashable]]:
        batch = range(self.inputs[0].ranked_type.rank - 2)
        inputs = ["md", "nd", "ne", "mn"][: len(self.inputs)]
        return [[*batch, *letters] for letters in (*inputs, "me")]

    def verify_operands(self) -> None:
        self._require_one_element_type(*self.inputs[:3], self.dests[0])
        for number, operand in enumerate(self.inputs):
            element = operand.ranked_type.element
            if not isinstance(element, FloatType) and (number, element) != (3, i1):
                raise self.error(f"expected operand #{number} to hold floats")

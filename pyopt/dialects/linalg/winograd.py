"""The three transforms of Winograd's convolution F(m, r): m outputs at once, for a filter of r."""

from collections.abc import Sequence

from pyopt.dialects.linalg.winograd_algorithms import ALGORITHMS, Algorithm, Matrix
from pyopt.dialects.shaped import DestinationStyle
from pyopt.ir import DYNAMIC
from pyopt.ir.attribute_kinds import numbered_cases
from pyopt.ir.constraints import RANKED_TENSOR, TypeConstraint
from pyopt.ir.fields import Operand, Property, Result
from pyopt.ir.traits import Trait, holds
from pyopt.ir.type_rules import by_default
from pyopt.ir.types import compatible_sizes, i32
from pyopt.syntax import CustomOp


def _of_rank(rank: int) -> TypeConstraint:
    return RANKED_TENSOR.where(f"{rank}D tensor of any type values", lambda type: type.rank == rank)


def _traits(source: str) -> Sequence[Trait]:
    """`source` is upstream's name for that operand."""
    one_element_type = holds(
        f"all of {{{source}, output}} have same element type",
        lambda op: op.source.type.element is op.init.type.element,
    )
    return one_element_type, by_default(result=lambda init: init)


class WinogradTransform(CustomOp, DestinationStyle):
    """Where a filter's height or width is 1, that dimension is left as it is."""

    syntax = """
        attr-dict `fmr` `(` $fmr `)` `ins` `(` $source `:` type($source) `)`
        `outs` `(` $init `:` type($init) `)` `->` type($result)
    """
    accepts_refined_operands = False

    source = Operand(_of_rank(4))
    init = Operand(_of_rank(4))
    fmr = Property(numbered_cases(tuple(ALGORITHMS), i32, "allowed Winograd Conv2D fmr"))
    result = Result(_of_rank(4))

    @property
    def algorithm(self) -> Algorithm:
        return ALGORITHMS[self.fmr]

    @property
    def matrix(self) -> Matrix:
        """What each row and each column of a tile is multiplied by."""
        raise NotImplementedError

    @property
    def tile_shape(self) -> Sequence[int]:
        raise NotImplementedError

    @property
    def axes(self) -> list[int]:
        """Which of a tile's two axes are transformed."""
        return [axis for axis, size in enumerate(self.tile_shape) if size != 1]

    def sides(self, size: int) -> list[int]:
        """A height and a width: this size, or 1 for an axis that is left as it is."""
        return [1 if side == 1 else size for side in self.tile_shape]

    def inferred_shape(self, m: int, r: int) -> Sequence[int]:
        """Raises if the source does not fit the algorithm."""
        raise NotImplementedError

    def verify_self(self) -> None:
        inferred = self.inferred_shape(self.algorithm.m, self.algorithm.r)
        if not compatible_sizes(inferred, self.init.ranked_type.shape):
            raise self.error("the output shape is not expected")
        self.verify_destinations()


class WinogradFilterTransform(WinogradTransform, name="linalg.winograd_filter_transform"):
    """Transforms the filter for Winograd's convolution.

    (filters, height, width, channels) -> (tile height, tile width, channels, filters)
    """

    traits = _traits("filter")

    @property
    def matrix(self) -> Matrix:
        return self.algorithm.filter

    @property
    def tile_shape(self) -> Sequence[int]:
        return self.source.ranked_type.shape[1:3]

    def inferred_shape(self, m: int, r: int) -> Sequence[int]:
        filters, height, width, channels = self.source.ranked_type.shape
        for noun, size in ("height", height), ("width", width):
            if size not in (r, 1):
                raise self.error(f"expect filter {noun} either equals to r or 1")
        if height == width == 1:
            raise self.error("expect either filter height or width equals to r")
        return [*(m + r - 1 if size == r else 1 for size in (height, width)), channels, filters]


class WinogradInputTransform(WinogradTransform, name="linalg.winograd_input_transform"):
    """Transforms the input, tile by tile, for Winograd's convolution.

    (batch, height, width, channels) -> (a tile's two sizes, two tile counts, batch, channels)
    """

    traits = _traits("input")

    init = Operand(_of_rank(6))
    result = Result(_of_rank(6))

    @property
    def matrix(self) -> Matrix:
        return self.algorithm.input

    @property
    def tile_shape(self) -> Sequence[int]:
        return self.init.ranked_type.shape[:2]

    def inferred_shape(self, m: int, r: int) -> Sequence[int]:
        batch, *image, channels = self.source.ranked_type.shape
        tiles, counts = [], []
        for size, tile in zip(image, self.init.ranked_type.shape, strict=False):
            is_kept = tile == 1 and size != DYNAMIC
            tiles.append(1 if is_kept else m + r - 1)
            counts.append(size if is_kept or size == DYNAMIC else max(size - r + 1, 0) // m)
        return [*tiles, *counts, batch, channels]


class WinogradOutputTransform(WinogradTransform, name="linalg.winograd_output_transform"):
    """Transforms the tiles of Winograd's convolution back, and adds them to an image.

    (a tile's two sizes, two tile counts, batch, filters) -> (batch, height, width, filters)
    """

    traits = _traits("value")

    source = Operand(_of_rank(6))

    @property
    def matrix(self) -> Matrix:
        return self.algorithm.output

    @property
    def tile_shape(self) -> Sequence[int]:
        return self.source.ranked_type.shape[:2]

    def inferred_shape(self, m: int, r: int) -> Sequence[int]:
        shape, image = self.source.ranked_type.shape, []
        for noun, tile, count in zip(("height", "width"), shape[:2], shape[2:4], strict=True):
            if DYNAMIC in (tile, count):
                image.append(DYNAMIC)
            elif tile in (1, m + r - 1):
                image.append(count if tile == 1 else count * m)
            else:
                raise self.error(f"expect input {noun} equals to input tile size")
        return [shape[4], *image, shape[5]]

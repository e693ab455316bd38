"""What each loop of a convolution is for, read off its indexing maps."""

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.analysis.contractions import contraction_loops
from pyopt.dialects import linalg
from pyopt.ir import DYNAMIC, Operation

Axis = tuple[int, ...]
"""A dimension of a matrix, as the convolution's loops that are merged into it, outermost first."""


class MatrixLayout(NamedTuple):
    """The matrix product that a convolution amounts to."""

    pixels: Axis  # the output image's depth, height and width
    patch: Axis  # the window and the input channels, which are summed over
    columns: tuple[Axis, ...]
    filter: tuple[Axis, ...]
    output: tuple[Axis, ...]

    @property
    def filter_comes_first(self) -> bool:
        """With channels before pixels, the product is filter x columns, not columns x filter."""
        return self.columns[-1] != self.patch


def is_2d_convolution(op: Operation) -> bool:
    return isinstance(op, linalg.Convolution) and op.indexing_maps[0].dim_positions.count(None) == 2


def matrix_layout(op: linalg.Convolution) -> MatrixLayout:
    image, filter, *_, output = op.indexing_maps
    sizes = dict(zip(output.selected_dims, op.result.ranked_type.shape, strict=True))
    loops = contraction_loops(op)
    pixels = tuple(loop for loop in sizes if loop in loops.rows and loop not in image.selected_dims)
    # mlir-opt cannot lower a split into two dynamic sizes, so those pixels keep their axes.
    merge_pixels = sum(sizes[loop] == DYNAMIC for loop in pixels) <= 1
    patch = tuple(loop for loop in filter.selected_dims if loop in loops.depth)
    output_axes = _merged(output.selected_dims, pixels if merge_pixels else pixels[:1])
    # Batches and groups stay. Output channels do not occur in the image, so the columns lack them.
    columns = [axis for axis in output_axes if axis[0] in image.used_dims]
    channels_first = output_axes[-1][-1] in pixels and len(columns) < len(output_axes)
    first_pixel = next(i for i, axis in enumerate(columns) if axis[0] in pixels)
    columns.insert(first_pixel if channels_first else len(columns), patch)
    filter_axes = _merged(filter.selected_dims, patch)
    return MatrixLayout(pixels, patch, tuple(columns), filter_axes, output_axes)


def _merged(loops: Sequence[int], run: Axis) -> tuple[Axis, ...]:
    """An axis for each loop, but just one for `run`, whose loops every layout keeps together."""
    return tuple(run if loop == run[0] else (loop,) for loop in loops if loop not in run[1:])

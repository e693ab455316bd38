"""What a schedule may ask of vectorization."""

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.dialects.vector.common import Extent
from pyopt.ir import DYNAMIC
from pyopt.rewrite import Decline


class Options(NamedTuple):
    """Whoever gives `sizes` promises that no dynamic size is larger."""

    sizes: Sequence[Extent] = ()  # the op's own, if there are none
    nd_extract: bool = False  # take a `tensor.extract` with several indices too
    sizes_match: bool = False  # dynamic sizes equal the vector's, so they need no mask
    as_contraction: bool = False  # give a named product a `vector.contract` at once
    flatten_depthwise: bool = False  # merge a depthwise convolution's pixels and static channels

    def covering(self, shape: Sequence[int]) -> list[Extent]:
        """The dimensions of a vector that holds all of this shape."""
        if 0 in shape:
            raise Decline("a vector cannot be empty")
        if not self.sizes:
            if DYNAMIC in shape:
                raise Decline("a size is dynamic, and no vector sizes are given")
            return [Extent(size) for size in shape]
        if len(self.sizes) != len(shape):
            raise Decline(f"it needs {len(shape)} vector sizes, not {len(self.sizes)}")
        for extent, size in zip(self.sizes, shape, strict=True):
            if extent.size < (least := 1 if size == DYNAMIC else size):
                raise Decline(f"the vector size {extent} is less than {least}")
        return list(self.sizes)

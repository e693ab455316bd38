"""What convolutions and poolings share: a window that slides over the first operand."""

from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar

from pyopt.dialects.linalg.named import NamedOp
from pyopt.ir import AffineMap
from pyopt.ir.attribute_kinds import AttributeKind
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.fields import OptionalProperty
from pyopt.ir.types import TensorType, i64


class WindowOp(NamedOp):
    """The operands are the image, the window, any zero points, and the output."""

    def verify_self(self) -> None:
        super().verify_self()
        if len(self.inputs) < 2 or len(self.inits) != 1:
            raise self.error("expected op with 2 inputs and 1 output", named=False)
        image, window, *_, output = self.indexing_maps
        # Only a stride or dilation of zero takes a loop out of the image's map.
        if not all(result.dims for result in image.results):
            raise self.error("unexpected input index map for convolutions", named=False)
        if not (window.used_dims ^ output.used_dims) <= image.used_dims:
            raise self.error("unexpected loop dimension for convolution op", named=False)


class Convolution(WindowOp):
    """The window is a filter, whose elements multiply the image's."""


class Pooling(WindowOp):
    """The window gives only a shape: its elements are never read."""


def _steps(rank: int) -> AttributeKind[Sequence[int]]:
    """A number for each dimension of the window."""
    return AttributeKind(
        f"64-bit signless int elements attribute of shape [{rank}]",
        lambda found: (
            isinstance(found, DenseElementsAttr)
            and (found.type.shape, found.type.element) == ((rank,), i64)
        ),
        lru_cache(256)(DenseElementsAttr.listed),
        lambda steps: DenseElementsAttr.from_numbers(TensorType((rank,), i64), steps),
        lambda found: isinstance(found, DenseElementsAttr),
    )


class Strided(WindowOp):
    """Where `strides` or `dilations` is absent, all are 1."""

    strides: ClassVar[OptionalProperty[Sequence[int]]]
    dilations: ClassVar[OptionalProperty[Sequence[int]]]

    @property
    def indexing_maps(self) -> Sequence[AffineMap]:
        return self.formula.maps(tuple(self.strides or ()), tuple(self.dilations or ()))


class Strided1D(Strided):
    strides = OptionalProperty(_steps(1))
    dilations = OptionalProperty(_steps(1))


class Strided2D(Strided):
    strides = OptionalProperty(_steps(2))
    dilations = OptionalProperty(_steps(2))


class Strided3D(Strided):
    strides = OptionalProperty(_steps(3))
    dilations = OptionalProperty(_steps(3))

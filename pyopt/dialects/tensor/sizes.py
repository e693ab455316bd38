"""Asking for a tensor's rank and sizes."""

from pyopt.dialects import shaped
from pyopt.ir.constraints import TENSOR
from pyopt.ir.fields import Operand
from pyopt.ir.types import TensorType

WITH_DIMENSIONS = TENSOR.where(
    "non-0-ranked or unranked tensor",
    lambda type: not isinstance(type, TensorType) or type.rank > 0,
)


class Rank(shaped.Rank, name="tensor.rank"):
    """The number of a tensor's dimensions."""

    result_name = "rank"

    source = Operand(TENSOR)


class Dim(shaped.Dim, name="tensor.dim"):
    """The size of one dimension of a tensor."""

    source = Operand(WITH_DIMENSIONS)

"""What an op knows of its index result. `analysis.ranges` puts the answers together."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from pyopt.ir.affine import AffineMap
from pyopt.ir.behaviours import Behaviour
from pyopt.ir.values import Value


class Extremum(NamedTuple):
    """The least or the greatest of a map's results. With one result, that is the value itself."""

    kind: Literal["min", "max"]
    map: AffineMap
    operands: Sequence[Value]


result_formula: Behaviour[Callable[[Any], Extremum | None]] = Behaviour("{package}.bounds")

"""The results of `affine.apply`, `min` and `max`, as formulas for the analysis of ranges."""

from pyopt.dialects.affine.maps import MapOp, Min
from pyopt.ir.interfaces.bounds import Extremum, result_formula


@result_formula
def of_map(op: MapOp) -> Extremum:
    return Extremum("min" if isinstance(op, Min) else "max", op.map, op.operands)

"""The part of the affine dialect that computes indices, and builders that keep it minimal."""

from pyopt.dialects.affine.basis import DelinearizeIndex, LinearizeIndex
from pyopt.dialects.affine.builders import (
    composed_apply,
    composed_apply_op,
    composed_max,
    composed_min,
    composed_product,
    composed_results,
    product_formula,
)
from pyopt.dialects.affine.maps import Apply, Extremum, MapOp, Max, Min

__all__ = [
    "Apply",
    "DelinearizeIndex",
    "Extremum",
    "LinearizeIndex",
    "MapOp",
    "Max",
    "Min",
    "composed_apply",
    "composed_apply_op",
    "composed_max",
    "composed_min",
    "composed_product",
    "composed_results",
    "product_formula",
]

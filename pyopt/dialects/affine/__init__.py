"""The affine dialect, and builders that keep its index arithmetic minimal."""

from pyopt.dialects.affine.application import Application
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
from pyopt.dialects.affine.conditional import If
from pyopt.dialects.affine.dma import Dma, DmaStart, DmaWait
from pyopt.dialects.affine.loops import For, Loop
from pyopt.dialects.affine.maps import Apply, Extremum, MapOp, Max, Min
from pyopt.dialects.affine.memory import (
    Access,
    Load,
    Prefetch,
    Read,
    Store,
    VectorLoad,
    VectorStore,
    Write,
)
from pyopt.dialects.affine.parallel import Parallel
from pyopt.dialects.affine.yields import Yield

__all__ = [
    "Access",
    "Application",
    "Apply",
    "DelinearizeIndex",
    "Dma",
    "DmaStart",
    "DmaWait",
    "Extremum",
    "For",
    "If",
    "LinearizeIndex",
    "Load",
    "Loop",
    "MapOp",
    "Max",
    "Min",
    "Parallel",
    "Prefetch",
    "Read",
    "Store",
    "VectorLoad",
    "VectorStore",
    "Write",
    "Yield",
    "composed_apply",
    "composed_apply_op",
    "composed_max",
    "composed_min",
    "composed_product",
    "composed_results",
    "product_formula",
]

"""The first half of `--convert-vector-to-llvm`: it leaves only ops that LLVM has for a row."""

from pyopt.conversions.vector import (
    accesses,
    contractions,
    loads,
    masks,
    rows,
    slices,
    transposes,
)
from pyopt.conversions.vector.broadcasts import lower_broadcast
from pyopt.conversions.vector.outer_products import lower_outer_product
from pyopt.conversions.vector.scans import lower_scan
from pyopt.conversions.vector.shape_casts import lower_shape_cast
from pyopt.conversions.vector.type_casts import access_through_type_cast
from pyopt.conversions.vector.unrolled_contractions import unroll_any_contraction
from pyopt.dialects import arith, vector
from pyopt.dialects.vector.canonicalize.masks import mask_of_constants, unmask
from pyopt.dialects.vector.canonicalize.memory import access_every_lane, access_no_lane
from pyopt.dialects.vector.canonicalize.rearrangements import transpose_twice
from pyopt.dialects.vector.guards import require_fixed
from pyopt.ir import Operation
from pyopt.ir.elements import DenseElementsAttr
from pyopt.rewrite import PatternSet, Rewriter, pattern


def patterns(contraction: str, transpose: str, narrow_indices: bool | None) -> PatternSet:
    """`contraction` and `transpose` are strategies."""
    return PatternSet(
        unmask,
        mask_of_constants,
        access_no_lane,
        access_every_lane,
        transpose_twice,
        contractions.patterns(contraction),
        unroll_any_contraction,
        lower_outer_product,
        lower_scan,
        lower_broadcast,
        transposes.list_transposed_elements,
        transposes.patterns(transpose),
        lower_shape_cast,
        slices.patterns,
        masks.patterns,
        masks.materialization(narrow_indices),
        access_through_type_cast,
        loads.patterns,
        accesses.patterns,
        rows.patterns,
        step_to_constant,
    )


@pattern
def step_to_constant(op: vector.Step, rewriter: Rewriter) -> Operation:
    """vector.step : vector<3xindex> -> arith.constant dense<[0, 1, 2]>"""
    require_fixed(type := vector.vector_type(op.result))
    return arith.Constant.create(DenseElementsAttr.from_numbers(type, range(type.size)))

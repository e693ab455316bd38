"""Ops that compute a reduction in parts, and merge those afterwards."""

from pyopt.dialects.scf.forall import MAPPINGS
from pyopt.dialects.transform.base import SIGNATURE, FunctionalForm
from pyopt.dialects.transform.sizes import INTEGERS
from pyopt.dialects.transform.types import HANDLE
from pyopt.ir.attribute_kinds import I64, I64_ARRAY
from pyopt.ir.fields import Flag, OptionalProperty, Property, Result, Results


class SplitReduction(FunctionalForm, name="transform.structured.split_reduction"):
    """Splits a reduction loop into a parallel one and a shorter reduction."""

    consumes = (0,)

    split_factor = Property(I64, default=0)
    insert_split_dimension = Property(I64, default=0)
    inner_parallel = Flag()
    use_scaling_algorithm = Flag()
    use_alloc = Flag()
    init_or_alloc_op = Result(HANDLE)
    fill_op = Result(HANDLE)
    split_linalg_op = Result(HANDLE)
    combining_linalg_op = Result(HANDLE)


class TileReduction(FunctionalForm):
    consumes = (0,)

    reduction_dims = Property(INTEGERS, default=())
    fill_op = Results(HANDLE)
    split_op = Result(HANDLE)
    combining_op = Result(HANDLE)


class TileReductionUsingFor(TileReduction, name="transform.structured.tile_reduction_using_for"):
    """Tiles reduction loops with `scf.for`; each place in a tile has its own accumulator."""

    syntax = f"""
        $target (`reduction_dims` `=` $reduction_dims^)? `by` `tile_sizes` `=` $tile_sizes
        {SIGNATURE}
    """

    tile_sizes = Property(INTEGERS, default=())
    for_op = Result(HANDLE)


class TileReductionUsingForall(
    TileReduction, name="transform.structured.tile_reduction_using_forall"
):
    """Tiles reduction loops with `scf.forall`; each tile has its own accumulator."""

    syntax = f"""
        $target (`reduction_dims` `=` $reduction_dims^)? `by` (`num_threads` `=` $num_threads^)?
        (`tile_sizes` `=` $tile_sizes^)? (`mapping` `=` $mapping^)? {SIGNATURE}
    """

    num_threads = Property(I64_ARRAY, default=())
    tile_sizes = Property(I64_ARRAY, default=())
    mapping = OptionalProperty(MAPPINGS)
    forall_op = Result(HANDLE)

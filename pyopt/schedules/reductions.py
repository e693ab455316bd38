"""Transform ops that compute a reduction in parts."""

from pyopt.dialects import linalg, transform
from pyopt.dialects.transform.reductions import TileReduction
from pyopt.rewrite import Decline, Rewriter
from pyopt.schedules.execution import Entries, Payloads, applies, applies_to_each, for_each_target
from pyopt.schedules.state import State
from pyopt.transforms.linalg.reductions import partial, split
from pyopt.transforms.linalg.tiling.plan import Tiling


@applies_to_each
def split_reduction(
    op: transform.SplitReduction, target: linalg.StructuredOp, rewriter: Rewriter
) -> Entries:
    flags = op.inner_parallel, op.use_scaling_algorithm, op.use_alloc
    how = split.Splitting(op.split_factor, op.insert_split_dimension, *flags)
    return split.split_reduction(target, rewriter, how)


@applies
def tile_using_for(op: transform.TileReductionUsingFor, state: State) -> Payloads:
    return _tile(op, state, Tiling(op.tile_sizes))


@applies
def tile_using_forall(op: transform.TileReductionUsingForall, state: State) -> Payloads:
    sizes, counts = op.num_threads or op.tile_sizes, bool(op.num_threads)
    return _tile(op, state, Tiling(sizes, parallel=True, counts_threads=counts, mapping=op.mapping))


def _tile(op: TileReduction, state: State, how: Tiling) -> Payloads:
    def run(target: linalg.StructuredOp) -> Entries:
        if len(op.fill_op) != len(target.inits):
            raise Decline(f"it needs a result for the fill of each of {len(target.inits)} outputs")
        tiled = partial.tile_reduction(target, state.rewriter(target), how, op.reduction_dims)
        return [*tiled.fills, tiled.partial, tiled.merges[0], tiled.loop]

    return for_each_target(op, state, run, "failed to tile using partial reduction")

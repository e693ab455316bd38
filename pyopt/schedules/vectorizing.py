"""Transform ops that vectorize."""

from pyopt.conversions.vector import permutations
from pyopt.dialects import func
from pyopt.dialects.transform import vectorizing
from pyopt.dialects.vector.canonicalize import transfers
from pyopt.dialects.vector.common import Extent
from pyopt.ir import Operation
from pyopt.ir.fields import join_mixed
from pyopt.rewrite import Decline, GreedyConfig, PatternSet, Rewriter, apply_greedily
from pyopt.schedules.execution import (
    Entries,
    Payloads,
    applies,
    applies_to_each,
    rewritable_targets,
)
from pyopt.schedules.sizes import constant_size
from pyopt.schedules.state import State, definite, silenceable
from pyopt.transforms.linalg.vectorize import pads
from pyopt.transforms.linalg.vectorize.copies import vectorize_buffer_copy
from pyopt.transforms.linalg.vectorize.options import Options
from pyopt.transforms.linalg.vectorize.rewrite import Vectorizable, vectorize
from pyopt.transforms.tensor.destinations import decompose_pad
from pyopt.transforms.vector import contractions, sinking, slices
from pyopt.transforms.vector.broadcasts import hoist_broadcasts
from pyopt.transforms.vector.hoisting import hoist_transfers


@applies
def vectorize_targets(op: vectorizing.Vectorize, state: State) -> None:
    if not (targets := state.payload(op.target)):
        return
    sizes = join_mixed(op.static_sizes or (), op.dynamic_sizes)
    given = zip(sizes, op.scalable_sizes or (), strict=True)
    options = Options(
        sizes=[Extent(constant_size(op, state, size), bool(flag)) for size, flag in given],
        nd_extract=op.vectorize_nd_extract,
        sizes_match=op.assume_dynamic_dims_match_vec_sizes,
        as_contraction=op.create_named_contraction,
    )
    for target in targets:
        if not isinstance(target, Vectorizable):
            raise silenceable(target, "Unsupported Op, cannot vectorize")
        rewriter = state.rewriter(target)
        try:
            replacement = vectorize.function(target, rewriter, options)
        except Decline as reason:
            raise silenceable(target, f"Attempted to vectorize, but failed: {reason}") from None
        rewriter.replace(target, replacement or ())


@applies
def vectorize_children(op: vectorizing.VectorizeChildren, state: State) -> Payloads:
    targets, patterns = rewritable_targets(op, state), _patterns_of(op)
    for target in targets:
        if not target.is_isolated:
            error = op.error("requires isolated-from-above targets")
            raise error.with_note(target.location, "non-isolated target")
        if not apply_greedily(target, patterns, GreedyConfig(listener=state)):
            error = definite(op, "failed to apply")
            raise error.with_note(target.location, "attempted to apply to this op")
    return [targets]


def _patterns_of(op: vectorizing.VectorizeChildren) -> PatternSet:
    options = Options(
        nd_extract=op.vectorize_nd_extract, flatten_depthwise=op.flatten_1d_depthwise_conv
    )
    return PatternSet(
        vectorize.configured(options=options),
        () if op.disable_transfer_permutation_map_lowering_patterns else permutations.patterns,
        () if op.disable_multi_reduction_to_contract_patterns else contractions.from_reductions,
        sinking.patterns,
        transfers.read_written_in_another_order,
        transfers.overwrite_write,
        transfers.write_into_slice,
        slices.patterns,
        vectorize_buffer_copy,
        contractions.absorb_extensions if op.fold_type_extensions_into_contract else (),
        [*pads.patterns, decompose_pad] if op.vectorize_padding else (),
    )


@applies_to_each
def hoist(op: vectorizing.HoistTransfers, target: func.Func, rewriter: Rewriter) -> Entries:
    hoist_transfers(target, rewriter, must_run=op.verify_non_zero_trip)
    return [target]


@applies_to_each
def hoist_rows(op: vectorizing.HoistBroadcasts, target: Operation, rewriter: Rewriter) -> Entries:
    hoist_broadcasts(target, rewriter)
    return [target]

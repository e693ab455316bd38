"""Transform ops that rewrite loops."""

from pyopt.dialects import affine, scf, transform
from pyopt.ir import Operation
from pyopt.ir.dominance import Dominance
from pyopt.ir.interfaces import LoopLike
from pyopt.rewrite import Decline, Rewriter
from pyopt.schedules.execution import Entries, Payloads, applies, applies_to_each, for_each_target
from pyopt.schedules.state import State, definite, silenceable
from pyopt.transforms.affine.nests import promote_single_iteration
from pyopt.transforms.affine.unrolling import unroll as unroll_affine_loop
from pyopt.transforms.scf import peeling
from pyopt.transforms.scf.extrema import simplify_extrema
from pyopt.transforms.scf.fusion import fuse_siblings, have_same_iterations
from pyopt.transforms.scf.invariants import move_invariants
from pyopt.transforms.scf.subsets import move_subsets
from pyopt.transforms.scf.unrolling import unroll_loop

_Sibling = scf.For | scf.Forall


@applies
def peel(op: transform.Peel, state: State) -> Payloads:
    def run(target: scf.For) -> Entries:
        if op.peel_front:
            return peeling.peel_first(target, state.rewriter(target))[::-1]
        return peeling.peel_last(target, state.rewriter(target))

    end = "first" if op.peel_front else "last"
    return for_each_target(op, state, run, f"failed to peel the {end} iteration")


@applies
def unroll(op: transform.Unroll, state: State) -> Payloads:
    def run(target: scf.For | affine.For) -> Entries:
        if target.body.first is target.body.last:
            return ()
        rewriter = state.rewriter(target)
        if isinstance(target, scf.For):
            unroll_loop(target, rewriter, op.factor)
        elif op.factor == 1:
            promote_single_iteration(target, rewriter)
        else:
            unroll_affine_loop(target, rewriter, op.factor)
        return ()

    return for_each_target(op, state, run, "failed to unroll")


@applies_to_each
def apply_licm(op: transform.ApplyLICM, target: LoopLike, rewriter: Rewriter) -> Entries:
    move_invariants(target, rewriter)
    return ()


@applies_to_each
def hoist_subsets(
    op: transform.HoistLoopInvariantSubsets, target: LoopLike, rewriter: Rewriter
) -> Entries:
    move_subsets(target, rewriter)
    return ()


@applies
def fuse_sibling(op: transform.FuseSibling, state: State) -> Payloads:
    targets, sources = state.payload(op.target), state.payload(op.source)
    if len(targets) != 1 or len(sources) != 1:
        raise definite(
            op,
            f"requires exactly one target handle (got {len(targets)}) "
            f"and exactly one source handle (got {len(sources)})",
        )
    [target], [source] = targets, sources
    _require_movable(target, source)
    try:
        if not (isinstance(target, _Sibling) and isinstance(source, _Sibling)):
            raise Decline("each must be an scf.for or an scf.forall")
        if not have_same_iterations(target, source):
            raise Decline("they differ in kind, bounds, steps or mapping")
        return [[fuse_siblings(target, source, state.rewriter(source))]]
    except Decline as reason:
        raise silenceable(target, f"operations cannot be fused: {reason}") from None


def _require_movable(target: Operation, source: Operation) -> None:
    """Fails unless every value would still dominate its uses with the target at the source."""
    if target is source:
        raise silenceable(source, "target and source need to be different loops")
    if target.block is None or target.block is not source.block:
        raise silenceable(source, "target and source are not in the same block")
    dominance, rule = Dominance(), "should be properly dominated by source"
    for user in (user for result in target.results for user in result.users):
        if (holder := target.block.ancestor_of(user)) and not source.is_before(holder):
            raise silenceable(target, f"user of results of target {rule}")
    late = {each for each in target.values_from_above() if not dominance.is_available(each, source)}
    for user in target.walk():
        if not late.isdisjoint(user.operands):
            values = "operands" if user is target else "values used inside regions"
            raise silenceable(user, f"{values} of target {rule}")


@applies
def simplify_min_max(op: transform.SimplifyMinMax, state: State) -> None:
    extrema = []
    for target in state.payload(op.target):
        if not isinstance(target, affine.Extremum):
            error = definite(op, "target must be affine.min or affine.max")
            raise error.with_note(target.location, "target op")
        extrema.append(target)
    if not simplify_extrema(extrema, state):
        raise silenceable(op, "the transform failed to simplify any of the target operations")

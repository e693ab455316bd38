"""Transform ops that rewrite loops."""

from pyopt.dialects import affine, scf, transform
from pyopt.ir.interfaces import LoopLike
from pyopt.rewrite import Rewriter
from pyopt.schedules.execution import Entries, Payloads, applies, applies_to_each, for_each_target
from pyopt.schedules.state import State
from pyopt.transforms.affine.nests import promote_single_iteration
from pyopt.transforms.affine.unrolling import unroll as unroll_affine_loop
from pyopt.transforms.scf import peeling
from pyopt.transforms.scf.invariants import move_invariants
from pyopt.transforms.scf.subsets import move_subsets
from pyopt.transforms.scf.unrolling import unroll_loop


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

"""Ops that rewrite loops."""

from pyopt.dialects.transform.base import (
    SIGNATURE,
    ApplyForm,
    FunctionalForm,
    InPlaceForm,
    TransformOp,
)
from pyopt.dialects.transform.types import HANDLE, handle_to
from pyopt.ir.attribute_kinds import BOOL, I64
from pyopt.ir.fields import Operand, Property, Result


class Peel(FunctionalForm, name="transform.loop.peel"):
    """Gives the partial last iteration of an `scf.for`, or else the first, a loop of its own."""

    consumes = (0,)

    target = Operand(handle_to("scf.for"))
    peel_front = Property(BOOL, default=False)
    fail_if_already_divisible = Property(BOOL, default=False)
    peeled_loop = Result(HANDLE)
    remainder_loop = Result(HANDLE)


class Unroll(InPlaceForm, name="transform.loop.unroll"):
    """Repeats the body of each `scf.for` or `affine.for`, with a second loop for what is left."""

    consumes = (0,)

    factor = Property(I64.where("whose value is positive", lambda factor: factor > 0))


class ApplyLICM(ApplyForm, name="transform.apply_licm"):
    """Moves the ops that do not depend on the iteration out of each loop."""


class HoistLoopInvariantSubsets(InPlaceForm, name="transform.loop.hoist_loop_invariant_subsets"):
    """Lets each loop carry the slice that all its iterations read and write, not the tensor."""


class FuseSibling(TransformOp, name="transform.loop.fuse_sibling"):
    """Moves an `scf.for` or `scf.forall` into another of the same block and the same bounds."""

    syntax = f"$target `into` $source {SIGNATURE}"
    consumes = (0, 1)

    target = Operand(HANDLE)
    source = Operand(HANDLE)
    fused_loop = Result(HANDLE)


class SimplifyMinMax(InPlaceForm, name="transform.affine.simplify_min_max_affine_ops"):
    """Drops the results of each `affine.min` and `affine.max` that are known never to win."""

    consumes = (0,)

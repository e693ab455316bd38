"""Carried values that only accumulate, so that their terms may come in any order."""

from typing import NamedTuple

from pyopt.analysis.reductions import match_reduction
from pyopt.dialects import affine, arith
from pyopt.dialects.arith.neutral import REDUCTION_OPS
from pyopt.ir import Value
from pyopt.rewrite import Decline

_KINDS = {definition: kind for kind, definition in REDUCTION_OPS.items()}


class Reduction(NamedTuple):
    kind: str
    combiner: arith.BinaryForm
    term: Value


def reductions_of(loop: affine.For) -> list[Reduction]:
    """One for each carried value. Declines if any is something else."""
    found = []
    for argument, yielded in zip(loop.iter_args, loop.terminator.values, strict=True):
        reduction = match_reduction(argument, yielded)
        if reduction is None or not isinstance(combiner := reduction.combiner, arith.BinaryForm):
            raise Decline(f"carried value #{argument.index - 1} is not a plain reduction")
        found.append(Reduction(_KINDS[type(combiner)], combiner, reduction.term))
    return found

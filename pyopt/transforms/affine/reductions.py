"""Carried values that only accumulate, so that their terms may come in any order."""

from typing import NamedTuple

from pyopt.dialects import affine, arith
from pyopt.dialects.arith.neutral import REDUCTION_OPS
from pyopt.ir import Value
from pyopt.rewrite import Decline

_KINDS = {definition: kind for kind, definition in REDUCTION_OPS.items()}


class Reduction(NamedTuple):
    kind: str
    combiner: arith.Binary
    term: Value


def reductions_of(loop: affine.For) -> list[Reduction]:
    """One for each carried value. Declines if any is something else."""
    found = []
    for argument, yielded in zip(loop.iter_args, loop.terminator.values, strict=True):
        combiner = yielded.defined_by(arith.Binary)
        is_chain = combiner and argument.users == [combiner] and yielded.has_one_use
        if not combiner or not is_chain or type(combiner) not in _KINDS:
            raise Decline(f"carried value #{argument.index - 1} is not a plain reduction")
        term = combiner.rhs if combiner.lhs is argument else combiner.lhs
        found.append(Reduction(_KINDS[type(combiner)], combiner, term))
    return found

"""Builds a nest of `scf.for`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from pyopt.dialects.scf.loops import For
from pyopt.ir import Value

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


def for_nest(
    builder: Builder, ranges: Iterable[Sequence[Value]], inits: Sequence[Value] = ()
) -> list[For]:
    """An empty loop for each lower bound, upper bound and step. Each yields the next's results."""
    loops: list[For] = []
    for lower, upper, step in ranges:
        loop = builder.insert(For.create(lower, upper, step, inits))
        if loops:
            loops[-1].terminator.set_operands(loop.results)
        loops.append(loop)
        builder, inits = builder.before(loop.terminator), loop.iter_args
    return loops

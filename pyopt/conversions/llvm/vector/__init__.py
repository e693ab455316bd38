"""vector to llvm, for the ops that `pyopt.conversions.vector.to_rows` leaves.

A row is one of LLVM's vectors, and a vector of several rows is an array of them.
"""

from pyopt.conversions.llvm.vector import elements, memory, printing, reductions
from pyopt.rewrite import PatternSet


def configured(reassociate: bool = False, align_rows: bool = False) -> PatternSet:
    """With `align_rows`, loads and stores may take a row to start at a multiple of its size."""
    return PatternSet(
        elements.patterns,
        (each.configured(align_rows=align_rows) for each in memory.accesses),
        memory.lower_type_cast,
        reductions.lower_reduction.configured(reassociate=reassociate),
        reductions.lower_masked_reduction,
        printing.lower_print,
    )


patterns = configured()

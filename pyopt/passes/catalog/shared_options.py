"""The options that several passes have."""

from typing import Any

from pyopt.passes import option

INDEX_BITWIDTH = option(0, "The width of index, or 0 for that of a pointer")
REASSOCIATE = option(False, "Let floats be summed in any order")
COMPLEX_RANGE: Any = option(
    "full", "How to divide: right for all values, by Smith's method, or by the plain formula"
)
DYNAMIC_OWNERSHIP = option(
    False, "Let private functions say whether the caller owns a result, instead of cloning it"
)
VECTOR_BITS = option(0, "The width of a vector register; 0 for this CPU's")
REGISTERS = option(0, "The number of vector registers; 0 for this CPU's")
CACHE_KB = option(0, "The size of the L2 cache; 0 for this CPU's, or 512 for another's")

"""What is known of integers: the range of one value, and how several values compare."""

from pyopt.analysis.ranges.relations import Facts, is_at_most
from pyopt.analysis.ranges.values import counter_of, fits_in, known_divisor, range_of, upper_bound

__all__ = [
    "Facts",
    "counter_of",
    "fits_in",
    "is_at_most",
    "known_divisor",
    "range_of",
    "upper_bound",
]

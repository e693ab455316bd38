"""What is known of integers: the range of one value, and how several values compare."""

from pyopt.analysis.ranges.relations import Facts as Facts
from pyopt.analysis.ranges.relations import is_at_most as is_at_most
from pyopt.analysis.ranges.values import counter_of as counter_of
from pyopt.analysis.ranges.values import fits_in as fits_in
from pyopt.analysis.ranges.values import known_divisor as known_divisor
from pyopt.analysis.ranges.values import range_of as range_of
from pyopt.analysis.ranges.values import upper_bound as upper_bound

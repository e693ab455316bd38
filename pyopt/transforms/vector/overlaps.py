"""How the elements of two transfers on one buffer relate."""

from pyopt.analysis.subsets import are_disjoint
from pyopt.dialects import vector
from pyopt.dialects.vector.subsets import box_of


def move_same_elements(first: vector.Transfer, second: vector.Transfer) -> bool:
    return first.base is second.base and first.mask is second.mask and first.has_place_of(second)


def have_disjoint_boxes(first: vector.Transfer, second: vector.Transfer) -> bool:
    ours, theirs = box_of(first), box_of(second)
    return bool(first.base is second.base and ours and theirs and are_disjoint(ours, theirs))

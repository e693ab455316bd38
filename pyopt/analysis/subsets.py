"""Whether two boxes in one tensor or buffer are the same, or apart."""

from pyopt.analysis.ranges import Facts
from pyopt.ir import AffineExpr
from pyopt.ir.interfaces.subsets import Subset


def are_same(first: Subset, second: Subset) -> bool:
    """Whether reading one gives back just what was written to the other."""
    if first.arrangement is None or first.arrangement != second.arrangement:
        return False
    facts = Facts()
    numbers = ([*each.offsets, *each.sizes, *each.strides] for each in (first, second))
    gaps = (facts.expr(a) - facts.expr(b) for a, b in zip(*numbers, strict=True) if a != b)
    are_equal = all(facts.imply(gap) and facts.imply(-gap) for gap in gaps)
    return are_equal and first.part.type is second.part.type


def are_disjoint(first: Subset, second: Subset) -> bool:
    """Whether in some dimension one box ends before the other begins."""
    facts = Facts()

    def span(subset: Subset, dim: int) -> tuple[AffineExpr, AffineExpr] | None:
        lists = subset.offsets, subset.sizes, subset.strides
        offset, size, stride = (facts.expr(each[dim]) for each in lists)
        return (offset, offset + size * stride) if facts.imply(stride - 1) else None

    spans = ((span(first, dim), span(second, dim)) for dim in range(len(first.offsets)))
    return any(facts.imply(b[0] - a[1]) or facts.imply(a[0] - b[1]) for a, b in spans if a and b)

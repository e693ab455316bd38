"""Parallel loops as they once ended or counted, and the old way to take their counters apart."""

from pyopt.dialects import affine, scf
from pyopt.dialects.legacy.old_op import upgrades
from pyopt.ir import DYNAMIC
from pyopt.ir.attributes import DenseArrayAttr
from pyopt.ir.fields import SEGMENT_SIZES
from pyopt.rewrite import Decline, Replacement, Rewriter


@upgrades.add
def gather_reductions(op: scf.Parallel, rewriter: Rewriter) -> None:
    """scf.reduce(%a); scf.reduce(%b); scf.yield -> scf.reduce(%a, %b)"""
    body = [inner for region in op.regions for block in region.blocks[:1] for inner in block]
    ends = [inner for inner in body if isinstance(inner, scf.Reduce | scf.Yield)]
    if not ends or ends[-1] is not body[-1]:
        raise Decline("the body ends in something else")
    if any(isinstance(end, scf.Yield) and end.operands for end in ends):
        raise Decline("a yield has operands")
    if any(end.results for end in ends) or [type(end) for end in ends] == [scf.Reduce]:
        raise Decline("there is nothing to gather")
    values = [value for end in ends for value in end.operands]
    regions = [region.take_blocks() for end in ends for region in end.regions]
    rewriter.before(ends[-1]).insert(scf.Reduce(values, (), None, regions))
    for end in ends:
        rewriter.erase(end)


@upgrades.add
def thread_counts_to_bounds(op: scf.Forall, rewriter: Rewriter) -> Replacement:
    """foreach_thread(%count, %init), in generic form -> scf.forall (%i) in (%count)"""
    groups = op.properties.get(SEGMENT_SIZES)
    if "staticUpperBound" in op.properties or not isinstance(groups, DenseArrayAttr):
        raise Decline("it has bounds")
    rank = len(op.operands) - len(op.results)
    if groups.values != (rank, len(op.results)) or len(op.regions) != 1:
        raise Decline("its operands are not thread counts and shared outputs")
    del op.properties[SEGMENT_SIZES]
    return scf.Forall.build(
        op.all_attributes,
        lower_bounds=[0] * rank,
        upper_bounds=op.operands[:rank],
        steps=[1] * rank,
        inits=op.operands[rank:],
        outputs=op.result_types,
        region=op.region.take_blocks(),
    )


@upgrades.add
def basis_of_values(op: affine.DelinearizeIndex, rewriter: Rewriter) -> None:
    """In generic form, a basis with no `static_basis` is an operand for each result."""
    if "static_basis" in op.properties or len(op.operands) != len(op.results) + 1:
        raise Decline("the basis is not just operands")
    op.properties["static_basis"] = DenseArrayAttr((DYNAMIC,) * len(op.results))

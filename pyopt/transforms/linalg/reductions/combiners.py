"""How the parts of a reduction start, and how they are merged."""

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.analysis.reductions import promises_no_overflow, reduction_of
from pyopt.dialects import linalg
from pyopt.ir import Attribute, Operation, Value
from pyopt.rewrite import Builder, Decline


class Combiner(NamedTuple):
    """An op that may take its terms in any order."""

    op: Operation
    neutral: Attribute

    def start(self, builder: Builder, tensor: Value) -> linalg.Fill:
        """Fill a tensor so that it can accumulate partial results."""
        return builder.insert(linalg.Fill.create([builder.constant(self.neutral)], [tensor]))

    def complete(self, builder: Builder, merge: linalg.StructuredOp) -> None:
        """Give a body to the op that merges partial results into the original output."""
        body = builder.at_end(merge.body)
        combine = self.op.clone()
        combine.set_operands(merge.body.arguments)
        body.insert(linalg.Yield([body.emit(combine)]))


def combiners_for_parts(op: linalg.StructuredOp, loops: Sequence[int]) -> list[Combiner]:
    """Declines unless these loops can be cut into parts whose results are merged afterwards."""
    if not op.is_on_tensors:
        raise Decline("it does not work on tensors")
    for map in op.init_maps:
        if not map.is_projected_permutation_with_zeros:
            raise Decline("an output's map is not a projected permutation")
        if indexing := map.used_dims.intersection(loops):
            raise Decline(f"loop {min(indexing)} indexes an output, so it is no reduction")
    combiners = []
    for output in range(len(op.inits)):
        reduction = reduction_of(op, output)
        if reduction is None or reduction.neutral is None:
            raise Decline("an output is not accumulated by one op that has a neutral element")
        if promises_no_overflow(reduction.combiner):
            raise Decline("the terms might overflow in another order, which the body rules out")
        combiners.append(Combiner(reduction.combiner, reduction.neutral))
    return combiners

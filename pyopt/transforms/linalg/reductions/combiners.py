"""The op by which a structured op accumulates into an output."""

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.dialects import linalg
from pyopt.dialects.arith.neutral import neutral_element_of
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


def accumulating_op(op: linalg.StructuredOp, output: int) -> Operation | None:
    """In `yield f(%out, %x)`, the op `f`, provided that nothing else sees either end of it."""
    old, new = op.init_arguments[output], op.yielded[output]
    is_private = new.has_one_use and old.users == [new.owner]
    return new.owner if is_private and new.owner and len(new.owner.operands) == 2 else None


def combiner_of(op: linalg.StructuredOp, output: int) -> Combiner | None:
    combine = accumulating_op(op, output)
    neutral = combine and neutral_element_of(combine)
    return Combiner(combine, neutral) if combine and neutral else None


def combiners_for_parts(op: linalg.StructuredOp, loops: Sequence[int]) -> list[Combiner]:
    """Declines unless these loops can be cut into parts whose results are merged afterwards."""
    if not op.is_on_tensors:
        raise Decline("it does not work on tensors")
    for map in op.init_maps:
        if not map.is_projected_permutation_with_zeros:
            raise Decline("an output's map is not a projected permutation")
        if indexing := map.used_dims.intersection(loops):
            raise Decline(f"loop {min(indexing)} indexes an output, so it is no reduction")
    combiners = [combiner_of(op, output) for output in range(len(op.inits))]
    if None in combiners:
        raise Decline("an output is not accumulated by one op that has a neutral element")
    return list(filter(None, combiners))


def reduction_loops(op: linalg.StructuredOp) -> list[int]:
    return [loop for loop, kind in enumerate(op.iterator_types) if kind == linalg.REDUCTION]

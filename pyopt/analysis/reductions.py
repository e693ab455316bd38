"""Reductions, recognized by their bodies, and the orders in which their loops may run."""

from collections.abc import Iterable
from typing import NamedTuple

from pyopt.dialects import arith, complex, linalg
from pyopt.dialects.arith.neutral import REDUCTION_OPS, neutral_element_of
from pyopt.dialects.linalg.contractions import is_multiply_add
from pyopt.ir import Attribute, Operation, Value
from pyopt.rewrite import Decline

_ASSOCIATIVE: tuple[type[Operation], ...] = (*REDUCTION_OPS.values(), complex.Add, complex.Mul)


class Reduction(NamedTuple):
    """`yield combiner(accumulator, term)`, where nothing else sees the running value.

    The combiner is associative and commutative, up to the rounding of floats.
    """

    accumulator: Value
    combiner: Operation
    term: Value

    @property
    def neutral(self) -> Attribute | None:
        return neutral_element_of(self.combiner)

    @property
    def product(self) -> Operation | None:
        """The multiplication that gives the term, if the body is a multiply-add."""
        multiply = self.term.owner
        is_inside = multiply is not None and multiply.block is self.combiner.block
        return multiply if is_inside and is_multiply_add(multiply, self.combiner) else None


def match_reduction(accumulator: Value, yielded: Value) -> Reduction | None:
    """For any loop or body that takes `accumulator` and hands `yielded` to its next iteration."""
    combiner = yielded.owner
    if not isinstance(combiner, _ASSOCIATIVE) or not yielded.has_one_use:
        return None
    if accumulator.users != [combiner]:
        return None
    lhs, rhs = combiner.operands
    return Reduction(accumulator, combiner, rhs if lhs is accumulator else lhs)


def reduction_of(op: linalg.StructuredOp, output: int) -> Reduction | None:
    return match_reduction(op.init_arguments[output], op.yielded[output])


def promises_no_overflow(op: Operation) -> bool:
    """Such a promise holds for one order of a reduction's terms, and not for the others."""
    return isinstance(op, arith.AddI | arith.MulI) and bool(op.overflow.words)


def ordered_loops(op: linalg.StructuredOp, output: int) -> set[int]:
    """The loops that come back to an element of this output, if their order matters to it."""
    reduction = reduction_of(op, output)
    if reduction and not promises_no_overflow(reduction.combiner):
        return set()
    plain = op.init_maps[output].selected_dims
    return {
        loop for loop, size in enumerate(op.static_loop_sizes) if loop not in plain and size != 1
    }


def check_loop_order(op: linalg.StructuredOp, loops: Iterable[int]) -> None:
    """Declines unless the op may run as these loops, outermost first.

    A loop that is strip-mined occurs twice, and one that runs just once may be left out.
    """
    order = list(loops)
    for output in range(len(op.inits)):
        ordered = ordered_loops(op, output)
        if (found := [loop for loop in order if loop in ordered]) != sorted(found):
            raise Decline(
                f"that would reorder the terms of output #{output}, "
                "which the body does not combine by one associative op"
            )


def reduction_loops(op: linalg.StructuredOp) -> list[int]:
    return [loop for loop, kind in enumerate(op.iterator_types) if kind == linalg.REDUCTION]

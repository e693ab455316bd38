"""What must hold for a producer's body to run inside its consumer's loops."""

from collections.abc import Sequence

from pyopt.dialects import linalg
from pyopt.dialects.linalg.shapes import find_mismatch, indexed_shape, loop_sizes, loop_sources
from pyopt.ir import DYNAMIC, AffineMap, Effect, Value
from pyopt.ir.values import type_of_value
from pyopt.rewrite import Decline
from pyopt.transforms.linalg.fusion.control import count_uses


def may_not_run(op: linalg.StructuredOp, position: int) -> bool:
    """Whether a loop may have no iterations although this operand has elements."""
    own = op.indexing_maps[position].selected_dims
    return any(n in (0, DYNAMIC) for loop, n in enumerate(op.static_loop_sizes) if loop not in own)


def visits_every_element(op: linalg.StructuredOp, position: int) -> bool:
    """Whether the op's loops are certain to visit each element of an operand."""
    map, shape = op.indexing_maps[position], indexed_shape(op.operands[position].type)
    loops = [loop for loop, size in zip(map.dim_positions, shape, strict=True) if size != 1]
    is_diagonal = len(set(loops)) < len(loops)
    return None not in loops and not is_diagonal and not may_not_run(op, position)


def check_effects(producer: linalg.Generic, consumer: linalg.Generic, position: int) -> None:
    """An assert may run more often, or swap with another. Memory accesses must stay as they are."""
    if not (effects := producer.all_effects()):
        return
    if effects & ~(Effect.READ | Effect.ABORT):
        raise Decline("the producer's body has side effects")
    what = "memory reads" if effects & Effect.READ else "asserts"
    map = consumer.indexing_maps[position]
    if count_uses(producer) > 1:
        raise Decline(f"the producer has other users, so its {what} would be repeated")
    if effects & Effect.READ and not map.is_permutation:
        raise Decline("the producer's memory reads would be repeated or dropped")
    if producer.block is not consumer.block or may_not_run(consumer, position):
        raise Decline(
            f"the consumer's body might never run, which would drop the producer's {what}"
        )
    if not visits_every_element(consumer, position):
        raise Decline(
            f"the consumer skips elements, which would drop some of the producer's {what}"
        )
    if producer.may_write_until(consumer):
        raise Decline(f"the producer's {what} would move past a write to memory")


def check_loop_bounds(
    operands: Sequence[Value],
    maps: Sequence[AffineMap],
    num_loops: int,
    simplified: Sequence[Value],
) -> None:
    """The fused op's operands must still give every loop its size.

    In `simplified` operands, a compound index has become a bare loop, as `(i * 2) floordiv 2` does.
    Such a dimension now claims to be that loop's size, which only static sizes can confirm.
    """
    types = tuple(map(type_of_value, operands))
    if loop_sources(tuple(maps)) is None:
        raise Decline("no operand of the fused op would give the size of some loop")
    is_unconfirmed = simplified and (
        DYNAMIC in loop_sizes(tuple(maps), types)
        or any(DYNAMIC in indexed_shape(operand.type) for operand in simplified)
    )
    if is_unconfirmed or find_mismatch(tuple(maps), num_loops, types):
        raise Decline("the producer's inputs would not fit the consumer's loops")

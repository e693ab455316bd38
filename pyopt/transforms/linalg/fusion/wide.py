"""Fuses many producers into one op at once. One by one, each would rebuild all of its operands."""

from pyopt.dialects import linalg
from pyopt.dialects.linalg.structured import empty_body
from pyopt.ir import Value
from pyopt.rewrite import Decline, NoMatch, Replacement, Rewriter, fed_by, housekeeping, pattern
from pyopt.transforms.linalg.fusion.control import WIDE, Control, count_uses
from pyopt.transforms.linalg.fusion.elementwise import FusedOperand, producer_loops_of
from pyopt.transforms.linalg.fusion.soundness import check_loop_bounds


@housekeeping
@fed_by(linalg.Generic)
@pattern
def fuse_with_all_producers(
    op: linalg.Generic, rewriter: Rewriter, control: Control
) -> Replacement:
    """generic ins(f(%a), g(%b), ...) { ... } -> generic ins(%a, %b, ...) { f; g; ... }"""
    if len(inputs := op.inputs) <= WIDE:
        raise NoMatch("it has few inputs")
    producers = {i: each for i in range(len(inputs)) if (each := _plain_producer(op, i, control))}
    if len(producers) < 2:
        raise Decline("at most one input comes from a plain elementwise op")
    sources: list[FusedOperand] = []
    for position, read in enumerate(op.indexing_maps):
        if producer := producers.get(position):
            loops = producer_loops_of(producer.init_maps[0], read)
            theirs = enumerate(producer.indexing_maps[:-1])
            sources += [FusedOperand(producer, i, map.compose(loops)) for i, map in theirs]
        else:
            sources.append(FusedOperand(op, position, read))
    operands, maps = [source.value for source in sources], [source.map for source in sources]
    check_loop_bounds(operands, maps, op.num_loops, ())

    region = empty_body(operands)
    old = (source.op.body.arguments[source.position] for source in sources)
    mapping: dict[Value, Value] = dict(zip(old, region.entry.arguments, strict=True))
    for position, producer in reversed(producers.items()):
        for step in producer.body.without_terminator():
            region.entry.insert(step.clone(mapping))
        [element] = producer.yielded
        mapping[op.body.arguments[position]] = mapping.get(element, element)
    for step in op.body:
        region.entry.insert(step.clone(mapping))
    inputs = operands[: len(operands) - len(op.inits)]
    return linalg.Generic.create(inputs, op.inits, maps, op.iterator_types, region)


def _plain_producer(op: linalg.Generic, position: int, control: Control) -> linalg.Generic | None:
    """The input's producer, if none of the finer points of fusion arises."""
    producer = op.operands[position].defined_by(linalg.Generic)
    if not producer or len(producer.results) != 1 or count_uses(producer) != 1:
        return None
    maps = [*producer.indexing_maps, op.indexing_maps[position]]
    if not producer.init_maps[0].is_permutation or producer.init_arguments[0].is_used:
        return None
    if not all(map.is_projected_permutation for map in maps):
        return None
    if not producer.is_all_parallel or producer.index_ops or producer.all_effects():
        return None
    try:
        control(producer, op)
    except Decline:
        return None
    return producer

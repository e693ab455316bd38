"""Fuses a generic op into the one that consumes its result, so that no tensor lies between them."""

from functools import lru_cache
from typing import NamedTuple

from pyopt.dialects import linalg
from pyopt.dialects.linalg.structured import element_types
from pyopt.ir import AffineMap, Block, Region
from pyopt.ir.dominance import Dominance
from pyopt.rewrite import Decline, Rewriter, fed_by, pattern
from pyopt.transforms.linalg.counters import recount_at_start
from pyopt.transforms.linalg.fusion.control import Control, count_uses, first_possible, produced_by
from pyopt.transforms.linalg.fusion.soundness import (
    check_effects,
    check_loop_bounds,
    visits_every_element,
)


class FusedOperand:
    """An operand of the fused op, and the one of the producer or consumer that it comes from."""

    def __init__(self, op: linalg.Generic, position: int, map: AffineMap) -> None:
        self.op = op
        self.position = position
        self.map = map
        self.value = op.operands[position]


class Plan(NamedTuple):
    producer: linalg.Generic
    consumer: linalg.Generic
    position: int  # of the fused value among the consumer's operands
    producer_loops: AffineMap  # from the consumer's loops to the producer's
    inputs: list[FusedOperand]
    inits: list[FusedOperand]


@fed_by(linalg.Generic)
@pattern
def fuse_with_producer(
    op: linalg.Generic,
    rewriter: Rewriter,
    control: Control,
    take_over_results: bool = False,
) -> None:
    """
        %p = generic ins(%a) { yield f(a) }
        %r = generic ins(%p, %b) { yield g(p, b) }

    becomes

        %r = generic ins(%a, %b) { yield g(f(a), b) }

    With `take_over_results`, the producer's other users get their values from the fused op too.
    """

    candidates = produced_by(linalg.Generic, op.inputs)
    if_none = Decline("no input comes from a linalg.generic")
    chosen = first_possible(candidates, lambda position: _plan(op, position, control), if_none)
    fused = _build(chosen, rewriter)
    if take_over_results:
        _take_over_results(chosen, fused, rewriter)
    rewriter.replace(op, fused.results[len(fused.results) - len(op.results) :])


def _plan(consumer: linalg.Generic, position: int, control: Control) -> Plan:
    value = consumer.operands[position]
    producer = value.owner
    assert isinstance(producer, linalg.Generic)
    if not producer.is_all_parallel:
        raise Decline("the producer has a reduction loop")
    their_maps, our_maps = producer.indexing_maps, consumer.indexing_maps
    their_first_init, our_first_init = len(producer.inputs), len(consumer.inputs)
    written, read = their_maps[their_first_init + value.index], our_maps[position]
    if not written.is_permutation:
        raise Decline("the producer's output map is not a permutation")
    control(producer, consumer)
    check_effects(producer, consumer, position)

    producer_loops = producer_loops_of(written, read)
    theirs = [
        FusedOperand(producer, i, _composed(m, producer_loops)) for i, m in enumerate(their_maps)
    ]
    ours = [FusedOperand(consumer, i, map) for i, map in enumerate(our_maps)]
    their_inputs, their_inits = theirs[:their_first_init], []
    others = ours[:position] + ours[position + 1 :]
    if not consumer.is_all_parallel and _sized_loops(their_inputs + others) < read.num_dims:
        raise Decline("only the producer's result gives the size of one of the consumer's loops")
    for source in _kept_inits(theirs, others, consumer):
        if not producer.body_uses(source.position):
            their_inits.append(source)
        elif not their_maps[source.position].is_permutation:
            raise Decline("the producer accumulates into one of its outputs")
        else:
            # Visited more than once, an output would show the fused op its own earlier result.
            (their_inits if read.is_permutation else their_inputs).append(source)
    inputs = [*ours[:position], *their_inputs, *ours[position + 1 : our_first_init]]
    inits = [*their_inits, *ours[our_first_init:]]

    sources = inputs + inits
    simplified = [
        source.value
        for source in sources
        if source.op is producer and _gains_bare_loop(their_maps[source.position], producer_loops)
    ]
    check_loop_bounds(
        [s.value for s in sources], [s.map for s in sources], read.num_dims, simplified
    )
    return Plan(producer, consumer, position, producer_loops, inputs, inits)


@lru_cache(1024)
def producer_loops_of(written: AffineMap, read: AffineMap) -> AffineMap:
    inverse = written.inverse()
    assert inverse, "a permutation has one"
    return inverse.compose(read)


_composed = lru_cache(1024)(AffineMap.compose)


@lru_cache(1024)
def _gains_bare_loop(map: AffineMap, producer_loops: AffineMap) -> bool:
    after = _composed(map, producer_loops)
    return any(
        new is not None and (old is None or producer_loops.dim_positions[old] is None)
        for old, new in zip(map.dim_positions, after.dim_positions, strict=True)
    )


def _sized_loops(sources: list[FusedOperand]) -> int:
    return len({loop for source in sources for loop in source.map.selected_dims})


def _kept_inits(
    theirs: list[FusedOperand], ours: list[FusedOperand], consumer: linalg.Generic
) -> list[FusedOperand]:
    """The producer's inits that its body reads, that others need, or that size a loop."""
    producer, remaining, kept = theirs[0].op, theirs + ours, []
    for result, source in zip(producer.results, theirs[len(producer.inputs) :], strict=True):
        others = [each for each in remaining if each is not source]
        if (
            producer.body_uses(source.position)
            or any(user is not consumer for user in result.users)
            or _sized_loops(others) < consumer.num_loops
        ):
            kept.append(source)
        else:
            remaining = others
    return kept


def _build(plan: Plan, rewriter: Rewriter) -> linalg.Generic:
    producer, consumer, sources = plan.producer, plan.consumer, plan.inputs + plan.inits
    region = _take_body(producer) if count_uses(producer) == 1 else producer.region.clone()
    body = region.entry
    inputs = [source.value for source in plan.inputs]
    inits = [source.value for source in plan.inits]
    maps = [source.map for source in sources]
    fused = linalg.Generic.create(inputs, inits, maps, consumer.iterator_types, region)
    rewriter.insert(fused)
    recount_at_start(rewriter, fused, plan.producer_loops)

    # The producer's body stays where it is, and the consumer's is appended to it.
    arguments = {producer: list(body.arguments), consumer: consumer.body.arguments}
    for source, type in zip(sources, element_types(fused.operands), strict=True):
        old = arguments[source.op][source.position]
        rewriter.replace_uses(old, body.add_argument(type, old.location))
    produced = list(body.terminator.operands)
    rewriter.erase(body.terminator)
    body.erase_arguments(range(len(arguments[producer])))
    element = produced[consumer.operands[plan.position].index]
    rewriter.replace_uses(consumer.body.arguments[plan.position], element)
    end = rewriter.at_end(body)
    for op in consumer.body:
        end.move(op)
    if kept := [s.position - len(producer.inputs) for s in plan.inits if s.op is producer]:
        body.terminator.set_operands([*(produced[i] for i in kept), *body.terminator.operands])
    return fused


def _take_body(op: linalg.Generic) -> Region:
    """The op is about to lose its last use. Left without effects, it will be dead code."""
    region = op.region.take_blocks()
    stub = op.region.append(Block(element_types(op.operands)))
    stub.insert(linalg.Yield(op.init_arguments))
    return region


def _take_over_results(plan: Plan, fused: linalg.Generic, rewriter: Rewriter) -> None:
    if not visits_every_element(plan.consumer, plan.position):
        return
    dominance = Dominance()
    for source, new in zip(plan.inits, fused.results, strict=True):
        if source.op is plan.producer:
            for user, position in plan.producer.tied_result(source.position).uses:
                if user is not plan.consumer and dominance.is_available(new, user):
                    rewriter.set_operand(user, position, new)

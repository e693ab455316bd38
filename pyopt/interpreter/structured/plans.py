"""How many iterations of a nest can run at once. That depends on sizes, but not on values."""

from collections.abc import Iterable
from typing import NamedTuple

from pyopt.dialects import linalg
from pyopt.interpreter.machine import Machine, Schedule, meaning_of
from pyopt.interpreter.structured.nest import Loops, Nest, Tile, tile_sizes, tiles
from pyopt.interpreter.structured.reductions import Reduction, find_reduction
from pyopt.ir import Effect, Value
from pyopt.ir.types import AnyMemRefType, ShapedType


class Plan(NamedTuple):
    schedule: Schedule  # the body, less what the reductions stand for
    reductions: dict[int, tuple[Reduction, list[int]]]  # by output, with the loops that it reduces
    tile_sizes: list[int]
    whole: Tile | None  # the only tile, if there is just one

    def tiles(self, nest: Nest) -> Iterable[Tile]:
        return [self.whole] if self.whole else tiles(nest.extents, self.tile_sizes)


def plan_for(nest: Nest, machine: Machine) -> Plan | None:
    """None if the body needs single iterations."""
    key = nest.body, tuple(nest.extents), *[operand.shape for operand, _ in nest.outputs]
    if key not in machine.plans:
        machine.plans[key] = _plan(nest, machine)
    plan: Plan | None = machine.plans[key]
    return plan


def _plan(nest: Nest, machine: Machine) -> Plan | None:
    if (dependences := _dependences(nest)) is None:
        return None
    reductions, one_by_one = _order_needed(nest)
    replaced = {op for reduction in reductions.values() for op in reduction.ops}
    sizes = tile_sizes(nest.extents, one_by_one, _footprints(nest, dependences, reductions))
    return Plan(
        [step for step in machine.schedule(nest.body) if step[0] not in replaced],
        {n: (each, sorted(_reduced(nest, n))) for n, each in reductions.items()},
        sizes,
        Tile(list(map(range, sizes))) if sizes == list(nest.extents) else None,
    )


def _dependences(nest: Nest) -> dict[Value, Loops] | None:
    """The loops that each varying value depends on. None if the body needs single iterations."""
    accesses = zip(nest.body.arguments, nest.accesses, strict=False)
    varying: dict[Value, Loops] = {argument: map.used_dims for argument, (_, map) in accesses}
    if any(isinstance(argument.type, ShapedType) for argument in varying):
        return None
    for op in nest.body.without_terminator():
        meaning = meaning_of(type(op))
        makes_memref = any(isinstance(type, AnyMemRefType) for type in op.result_types)
        if meaning is None or op.regions or makes_memref:
            return None
        sources = [varying[operand] for operand in op.operands if operand in varying]
        if isinstance(op, linalg.Index):
            sources.append(frozenset([op.dim]))
        if not meaning.lanewise and (sources or op.own_effects() != Effect.NONE):
            return None
        if sources:
            if any(isinstance(type, ShapedType) for type in op.result_types):
                return None
            varying.update(dict.fromkeys(op.results, Loops().union(*sources)))
    return varying


def _order_needed(nest: Nest) -> tuple[dict[int, Reduction], Loops]:
    """The reductions by output, or else the loops whose iterations must run one after another."""
    reductions, ordered, in_any_order = {}, Loops(), True
    accumulators = nest.body.arguments[len(nest.inputs) :]
    for position, output in enumerate(nest.outputs):
        if not (repeating := nest.loops - nest.writes_once(output)):
            continue
        ordered |= repeating
        yielded = nest.body.terminator.operands[position]
        is_plain = accumulators and repeating == _reduced(nest, position)
        if is_plain and (reduction := find_reduction(accumulators[position], yielded)):
            reductions[position] = reduction
        else:
            in_any_order = False
    return (reductions, Loops()) if in_any_order else ({}, ordered)


def _reduced(nest: Nest, output: int) -> Loops:
    return nest.loops - nest.outputs[output].map.used_dims


def _footprints(
    nest: Nest, dependences: dict[Value, Loops], reductions: dict[int, Reduction]
) -> list[Loops]:
    """The loops that each array made for a tile spans. A contraction's products are never made."""
    spans = dict(dependences)
    for position, reduction in reductions.items():
        for op in reduction.ops:
            spans.pop(op.result, None)
        for value in reduction.product.operands if reduction.product else [reduction.term]:
            spans[value] = spans.get(value, Loops()) | _reduced(nest, position)
    return sorted({*spans.values(), *(map.used_dims for _, map in nest.outputs)}, key=sorted)

"""Chooses how many iterations of a nest can run at once, and runs them."""

from pyopt.dialects import linalg
from pyopt.interpreter.arrays import Array, Draft, check_holdable
from pyopt.interpreter.buffers import Buffer
from pyopt.interpreter.errors import CannotRun
from pyopt.interpreter.indexing import evaluate_map, points
from pyopt.interpreter.machine import Frame, meaning_of
from pyopt.interpreter.structured.nest import Access, Loops, Nest, tiles
from pyopt.interpreter.structured.reductions import Reduction, find_reduction
from pyopt.ir import Effect, Value
from pyopt.ir.types import AnyMemRefType, ShapedType


def run_nest(nest: Nest, frame: Frame) -> list[Array]:
    """Gives the new values of the outputs that are tensors. Memrefs are written in place."""
    if 0 in nest.extents:
        return [operand for operand, _ in nest.outputs if isinstance(operand, Array)]
    check_holdable([1] * len(nest.extents))  # a tile has an axis for each loop
    dependences = _dependences(nest)
    if dependences is None or _reads_what_it_writes(nest, frame):
        return _run_by_element(nest, frame)
    results, computed = [], _run_by_tile(nest, dependences, frame)
    for (operand, _), result in zip(nest.outputs, computed, strict=True):
        if isinstance(operand, Buffer):
            operand.write(result)
        else:
            results.append(result)
    return results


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


def _reads_what_it_writes(nest: Nest, frame: Frame) -> bool:
    """Whether through aliasing an iteration might see, or overwrite, what another has stored."""
    used = (operand for op in nest.body for operand in op.operands)
    loaded = [frame.buffer(each) for each in used if isinstance(each.type, AnyMemRefType)]
    for position, (written, map) in enumerate(nest.outputs):
        if not isinstance(written, Buffer):
            continue
        if written.may_repeat_elements or any(written.may_overlap(each) for each in loaded):
            return True
        for other, other_map in [*nest.inputs, *nest.outputs[:position]]:
            if isinstance(other, Buffer) and written.may_overlap(other):
                in_step = written.is_same_view(other) and other_map is map and map.is_permutation
                if not in_step:
                    return True
    return False


def _run_by_element(nest: Nest, frame: Frame) -> list[Array]:
    """Plain loops."""
    body = nest.body
    if any(isinstance(argument.type, ShapedType) for argument in body.arguments):
        raise CannotRun("elements that are themselves shaped are not supported")
    maps = [map for _, map in nest.accesses]
    memories = [
        operand if isinstance(operand, Buffer) else Buffer.holding(operand)
        for operand, _ in nest.accesses
    ]
    first_output = len(nest.inputs)
    for point in points([range(extent) for extent in nest.extents]):
        places = [
            (each, evaluate_map(map, point)) for each, map in zip(memories, maps, strict=True)
        ]
        for memory, position in places:
            frame.check_bounds(position, memory.shape)
        frame.iterations[body] = point
        elements = [memory.load(position) for memory, position in places[: len(body.arguments)]]
        frame.run_block(body, elements)
        for (memory, position), value in zip(
            places[first_output:], body.terminator.operands, strict=True
        ):
            memory.store(position, frame[value])
    outputs = zip(nest.outputs, memories[first_output:], strict=True)
    return [memory.read() for (operand, _), memory in outputs if isinstance(operand, Array)]


def _run_by_tile(nest: Nest, dependences: dict[Value, Loops], frame: Frame) -> list[Array]:
    body = nest.body
    reductions, one_by_one = _order_needed(nest)
    replaced = {op for reduction in reductions.values() for op in reduction.ops}
    schedule = [step for step in frame.machine.schedule(body) if step[0] not in replaced]
    inputs = [_contents(access) for access in nest.inputs]
    drafts = [Draft(_contents(access)) for access in nest.outputs]
    maps = [map for _, map in nest.accesses]

    for tile in tiles(nest.extents, one_by_one, _footprints(nest, dependences, reductions)):
        frame.iterations[body] = tile.counters
        arrays = [*inputs, *(draft.current for draft in drafts)]
        for argument, array, map in zip(body.arguments, arrays, maps, strict=False):
            frame.values[argument] = tile.read(array, map, frame)
        frame.run_schedule(schedule)
        yielded = [
            reductions[position].accumulate(frame, tile.shape, sorted(_reduced(nest, position)))
            if position in reductions
            else _detached(frame[value], len(drafts))
            for position, value in enumerate(body.terminator.operands)
        ]
        for draft, (_, map), elements in zip(drafts, nest.outputs, yielded, strict=True):
            tile.write(draft, map, elements, frame)
    return [draft.finish() for draft in drafts]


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
        if is_plain and (reduction := find_reduction(nest.body, accumulators[position], yielded)):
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


def _contents(access: Access) -> Array:
    return access.operand.read() if isinstance(access.operand, Buffer) else access.operand


def _detached(elements: Array, outputs: int) -> Array:
    """What is yielded may be a view of one output, which is written before another is."""
    return elements.rearranged(lambda data: data.copy()) if outputs > 1 else elements

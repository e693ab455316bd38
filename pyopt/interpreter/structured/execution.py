"""Runs a nest: by tiles of many iterations if its plan and its buffers allow, or else by loops."""

from pyopt.interpreter.buffers import Buffer
from pyopt.interpreter.indexing import evaluate_map, points
from pyopt.interpreter.machine import Frame
from pyopt.interpreter.structured.nest import Indexed, Nest
from pyopt.interpreter.structured.plans import Plan, plan_for
from pyopt.ir.types import AnyMemRefType, ShapedType
from pyopt.runtime.arrays import Array, Draft, check_holdable
from pyopt.runtime.errors import CannotRun


def run_nest(nest: Nest, frame: Frame) -> list[Array]:
    """Gives the new values of the outputs that are tensors. Memrefs are written in place."""
    if 0 in nest.extents:
        return [operand for operand, _ in nest.outputs if isinstance(operand, Array)]
    check_holdable([1] * len(nest.extents))  # a tile has an axis for each loop
    plan = plan_for(nest, frame.machine)
    if plan is None or _reads_what_it_writes(nest, frame):
        return _run_by_element(nest, frame)
    results, computed = [], _run_by_tile(nest, plan, frame)
    for (operand, _), result in zip(nest.outputs, computed, strict=True):
        if isinstance(operand, Buffer):
            operand.write(result)
        else:
            results.append(result)
    return results


def _reads_what_it_writes(nest: Nest, frame: Frame) -> bool:
    """Whether through aliasing an iteration might see, or overwrite, what another has stored."""
    if not any(isinstance(written, Buffer) for written, _ in nest.outputs):
        return False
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
        yielded = body.terminator.operands
        for (memory, position), value in zip(places[first_output:], yielded, strict=True):
            memory.store(position, frame[value])
    outputs = zip(nest.outputs, memories[first_output:], strict=True)
    return [memory.read() for (operand, _), memory in outputs if isinstance(operand, Array)]


def _run_by_tile(nest: Nest, plan: Plan, frame: Frame) -> list[Array]:
    body = nest.body
    inputs = [_contents(access) for access in nest.inputs]
    drafts = [Draft(_contents(access)) for access in nest.outputs]
    maps = [map for _, map in nest.accesses]

    for tile in plan.tiles(nest):
        frame.iterations[body] = tile.counters
        arrays = [*inputs, *(draft.current for draft in drafts)]
        for argument, array, map in zip(body.arguments, arrays, maps, strict=False):
            frame.values[argument] = tile.read(array, map, frame)
        frame.run_schedule(plan.schedule)
        yielded = []
        for position, value in enumerate(body.terminator.operands):
            if position in plan.reductions:
                reduction, loops = plan.reductions[position]
                yielded.append(reduction.accumulate(frame, tile.shape, loops))
            else:
                yielded.append(_detached(frame[value], len(drafts)))
        for draft, (_, map), elements in zip(drafts, nest.outputs, yielded, strict=True):
            tile.write(draft, map, elements, frame)
    return [draft.finish() for draft in drafts]


def _contents(access: Indexed) -> Array:
    return access.operand.read() if isinstance(access.operand, Buffer) else access.operand


def _detached(elements: Array, outputs: int) -> Array:
    """What is yielded may be a view of one output, which is written before another is."""
    return elements.rearranged(lambda data: data.copy()) if outputs > 1 else elements

"""Tile sizes that a script gives through handles or parameters.

Each tiling op has its own rules for them, and upstream's words for their faults.
"""

from collections.abc import Sequence
from itertools import filterfalse

from pyopt.dialects.transform import is_parameter
from pyopt.ir import Mixed, Operation, Value
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.types import index
from pyopt.ir.values import constant_int
from pyopt.schedules.state import Entity, State, definite, silenceable


def size_per_target(op: Operation, state: State, size: Mixed, count: int) -> list[Mixed]:
    """A handle has a size for each target."""
    if isinstance(size, int):
        return [size] * count
    entities = state.entities(size)
    if is_parameter(size.type):
        noun, note = "parameter values", "for this parameter"
    else:
        noun, note = "dynamic size-producing operations", "for this handle"
    if len(entities) != count:
        message = f"expected as many {noun} ({len(entities)}) as target ops ({count})"
        raise silenceable(op, message).with_note(size.location, note)
    if producer := next(filterfalse(_gives_index, state.payload(size)), None):
        error = silenceable(
            op, "expected sizes to be produced by ops with a single index-type result"
        )
        raise error.with_note(producer.location, "size producer op").with_note(size.location, note)
    return [_size_from(op, each) for each in entities]


def shared_sizes(
    op: Operation, state: State, sizes: Sequence[Mixed], packed: Value | None
) -> list[Mixed]:
    """The same sizes for every target: a handle for each, or one `packed` handle to them all."""
    if packed:
        return [_size_from(op, each) for each in state.entities(packed)]
    return [size if isinstance(size, int) else _only_size(op, state, size) for size in sizes]


def constant_size(op: Operation, state: State, size: Mixed) -> int:
    if isinstance(size, int):
        return size
    if not is_parameter(size.type):
        if len(producers := state.payload(size)) != 1:
            raise silenceable(op, "requires param or handle that is mapped to 1 payload op")
        if not _gives_index(producers[0]):
            raise silenceable(op, "requires param or handle to be result of op with 1 index result")
    if (known := constant_int(_only_size(op, state, size))) is None:
        raise silenceable(op, "requires param or handle to be the result of a constant like op")
    return known


def _only_size(op: Operation, state: State, handle: Value) -> Mixed:
    entities = state.entities(handle)
    if len(entities) == 1:
        return _size_from(op, entities[0])
    if is_parameter(handle.type):
        raise definite(op, "requires exactly one parameter associated")
    error = silenceable(op, "handle must be mapped to exactly one payload op")
    raise error.with_note(handle.location, f"mapped to {len(entities)} payload ops")


def _size_from(op: Operation, entity: Entity) -> Mixed:
    if isinstance(entity, IntegerAttr):
        return entity.value
    if not isinstance(entity, Operation):
        raise definite(op, "expected the parameter to be associated with an integer attribute")
    if not _gives_index(entity):
        error = silenceable(op, "payload op must have exactly 1 index result")
        raise error.with_note(entity.location, f"has {len(entity.results)} results")
    return entity.result


def _gives_index(producer: Operation) -> bool:
    return producer.result_types == (index,)

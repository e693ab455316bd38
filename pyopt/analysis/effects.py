"""What ops read and write, buffer by buffer."""

from typing import NamedTuple

from pyopt.ir import Effect, Operation, Value
from pyopt.ir.types import AnyMemRefType, AnyTensorType


class MemoryEffect(NamedTuple):
    op: Operation
    buffer: Value | None  # None for any memory that an unknown op could reach
    is_write: bool  # freeing counts as writing


def memory_effects(root: Operation) -> list[MemoryEffect]:
    """In the order of the text. An op that reads and writes a buffer has an effect for each."""
    return [
        MemoryEffect(op, buffer, is_write)
        for op in root.walk()
        for effect, buffer in op.accesses()
        for kind, is_write in ((Effect.READ, False), (Effect.WRITE | Effect.FREE, True))
        if effect & kind
    ]


def is_buffer(value: Value) -> bool:
    return isinstance(value.type, AnyMemRefType)


def is_allocation(buffer: Value) -> bool:
    """Whether the op that gives it makes new memory for it."""
    accesses = buffer.owner.accesses() if buffer.owner else ()
    return any(value is buffer and effect & Effect.ALLOCATE for effect, value in accesses)


def is_only_accessed(buffer: Value, user: Operation) -> bool:
    """Whether the user reads, writes or frees the buffer, and keeps no hold on it."""
    if any(isinstance(type, AnyMemRefType | AnyTensorType) for type in user.result_types):
        return False
    accessed = [each for _, each in user.accesses()]
    return None not in accessed and accessed.count(buffer) >= user.operands.count(buffer)

"""The ops that make vectors, take them apart, move their elements about, and print them."""

import numpy as np

from pyopt.dialects import vector
from pyopt.interpreter.machine import Frame, runs
from pyopt.ir import Value
from pyopt.ir.elements import scalar_type
from pyopt.ir.permutations import right_aligned
from pyopt.ir.types import VectorType, element_type, shape_of
from pyopt.runtime.arrays import Array, Draft, concatenate
from pyopt.runtime.dtypes import from_bits, to_bits
from pyopt.runtime.errors import CannotRun
from pyopt.runtime.printing.spelling import PUNCTUATION, spell_vector


def fixed_shape(value: Value) -> tuple[int, ...]:
    if isinstance(value.type, VectorType) and value.type.scalable:
        raise CannotRun("scalable vectors are not supported")
    return shape_of(value.type)


def _poison(value: Value) -> Array:
    return Array.unset(fixed_shape(value), element_type(value.type))


# Making vectors.


@runs
def _broadcast(op: vector.Broadcast, frame: Frame) -> Array:
    return frame.array(op.source).broadcast(fixed_shape(op.result))


@runs
def _step(op: vector.Step, frame: Frame) -> Array:
    return Array.of_indices(np.arange(*fixed_shape(op.result)))


@runs
def _from_elements(op: vector.FromElements, frame: Frame) -> Array:
    parts = [each[None] for each in frame.all(op.elements)]
    return concatenate(parts).reshape(fixed_shape(op.result))


@runs
def _to_elements(op: vector.ToElements, frame: Frame) -> list[Array]:
    flat = frame.array(op.source).reshape([-1])
    return [flat[position, ...] for position in range(len(op.results))]


# Parts.


def _position(op: vector.Extract | vector.Insert, whole: Array, frame: Frame) -> list[int] | None:
    """None where it is undefined or out of bounds, either of which makes the result poison."""
    if any(not isinstance(each, int) and frame[each].count_undefined() for each in op.position):
        return None
    position = frame.integers(op.position)
    is_inside = all(0 <= i < size for i, size in zip(position, whole.shape, strict=False))
    return position if is_inside else None


@runs
def _extract(op: vector.Extract, frame: Frame) -> Array:
    source = frame.array(op.source)
    if (position := _position(op, source, frame)) is None:
        return _poison(op.result)
    return source[*position, ...].reshape(fixed_shape(op.result))


@runs
def _insert(op: vector.Insert, frame: Frame) -> Array:
    dest = frame.array(op.dest)
    if (position := _position(op, dest, frame)) is None:
        return _poison(op.result)
    result = Draft(dest)
    result[tuple(position)] = frame.array(op.value).reshape(dest.shape[len(position) :])
    return result.finish()


@runs
def _extract_slice(op: vector.ExtractStridedSlice, frame: Frame) -> Array:
    box = (slice(start, start + size) for start, size in zip(op.offsets, op.sizes, strict=True))
    return frame.array(op.source)[tuple(box)]


@runs
def _insert_slice(op: vector.InsertStridedSlice, frame: Frame) -> Array:
    part, result = frame.array(op.value), Draft(frame[op.dest])
    sizes = right_aligned(part.shape, len(op.offsets))
    result[tuple(slice(at, at + n) for at, n in zip(op.offsets, sizes, strict=True))] = part
    return result.finish()


# The same elements in another order.


@runs
def _shape_cast(op: vector.ShapeCast, frame: Frame) -> Array:
    return frame.array(op.source).reshape(fixed_shape(op.result))


@runs
def _transpose(op: vector.Transpose, frame: Frame) -> Array:
    return frame.array(op.source).transpose(op.permutation)


@runs
def _shuffle(op: vector.Shuffle, frame: Frame) -> Array:
    """The mask's -1 picks what is last, which is poison."""
    rows = [each.reshape(each.shape or [1]) for each in frame.all(op.operands)]
    return concatenate([*rows, _poison(op.result)[:1]])[list(op.mask)]


@runs
def _interleave(op: vector.Interleave, frame: Frame) -> Array:
    pairs = concatenate([each[..., None] for each in frame.all(op.operands)], -1)
    return pairs.reshape(fixed_shape(op.result))


@runs
def _deinterleave(op: vector.Deinterleave, frame: Frame) -> list[Array]:
    return [frame.array(op.source)[..., start::2] for start in (0, 1)]


@runs
def _bitcast(op: vector.BitCast, frame: Frame) -> Array:
    """The first element has the lowest bits."""
    source, shape = frame.array(op.source), fixed_shape(op.result)
    old, new = (scalar_type(element_type(each.type)) for each in (op.source, op.result))
    numbers = to_bits(source.data, old).astype(object).reshape(-1, 1)
    bits = (numbers >> np.arange(old.width).astype(object) & 1).reshape(-1, new.width)
    regrouped = (bits << np.arange(new.width).astype(object)).sum(1)
    undefined = np.asarray(source.mask.repeat(old.width).reshape(-1, new.width).any(1))
    return Array(from_bits(regrouped, new), undefined).reshape(shape)


@runs
def _print(op: vector.Print, frame: Frame) -> None:
    text, numbers = "", None
    if op.source:
        type, numbers = op.source.type, frame.array(op.source)
        text = spell_vector(numbers, element_type(type), not isinstance(type, VectorType))
    ending = PUNCTUATION[op.punctuation] if op.text is None else op.text
    frame.machine.console.print(text + ending, numbers)

"""Operators that move elements without changing them."""

from math import prod
from operator import mul

from pyopt.dialects.tosa.families import Operator
from pyopt.dialects.tosa.shapes import (
    Shape,
    constant_integers,
    first_known,
    if_known,
    known_shape,
    sizes_of,
)
from pyopt.dialects.tosa.types import (
    INDICES,
    NUMBERS,
    NUMBERS_WITH_AXES,
    ONE_NUMBER,
    SHAPE,
    tensor_of_rank,
)
from pyopt.ir import DYNAMIC
from pyopt.ir.constraints import I32, I32_ARRAY
from pyopt.ir.fields import Operand, Operands, Property, Result

_ROWS = tensor_of_rank(3)


class Rearrangement(Operator):
    input = Operand(NUMBERS_WITH_AXES)
    result = Result(NUMBERS_WITH_AXES)


class Reshape(Rearrangement, name="tosa.reshape"):
    """The same elements in another shape, in which one size may be -1 for whatever is left."""

    input = Operand(NUMBERS)
    shape = Operand(SHAPE)
    result = Result(NUMBERS)

    def infer_shape(self) -> Shape:
        if (sizes := constant_integers(self.shape)) is None:
            return (DYNAMIC,) * self.shape.type.rank
        given = prod(size for size in sizes if size != -1)
        total = DYNAMIC if known_shape(self.input) is None else self.input.type.size
        rest = if_known(lambda count: count // given, total)
        return tuple(rest if size == -1 else size for size in sizes)


class Transpose(Rearrangement, name="tosa.transpose"):
    """Permutes the axes: axis `i` of the result is axis `perms[i]` of the input."""

    perms = Property(I32_ARRAY)

    def infer_shape(self) -> Shape:
        shape = known_shape(self.input)
        return shape and tuple(shape[axis] for axis in self.perms)


class Reverse(Rearrangement, name="tosa.reverse"):
    """Reverses the order along an axis."""

    axis = Property(I32)


class Slice(Rearrangement, name="tosa.slice"):
    """A box within a tensor. A size of -1 reaches to the end."""

    start = Operand(SHAPE)
    size = Operand(SHAPE)

    def infer_shape(self) -> Shape:
        rank = self.size.type.rank
        starts, sizes = constant_integers(self.start), constant_integers(self.size)
        if starts is None or sizes is None:
            return (DYNAMIC,) * rank
        return tuple(map(_size_of_slice, sizes_of(self.input, rank), starts, sizes))


def _size_of_slice(whole: int, start: int, size: int) -> int:
    if whole == DYNAMIC:
        return size if size > 0 else DYNAMIC
    size = whole - start if size == -1 else size
    return size if start >= 0 and 0 < size <= whole - start else DYNAMIC


class Pad(Rearrangement, name="tosa.pad"):
    """Surrounds a tensor with a number. `padding` has the widths before and after each axis."""

    padding = Operand(SHAPE)
    pad_const = Operand(ONE_NUMBER)

    def infer_shape(self) -> Shape:
        rank = self.padding.type.rank // 2
        widths = constant_integers(self.padding) or (-1,) * 2 * rank
        axes = zip(sizes_of(self.input, rank), widths[::2], widths[1::2], strict=False)
        return tuple(DYNAMIC if min(parts) < 0 else sum(parts) for parts in axes)


class Tile(Rearrangement, name="tosa.tile"):
    """Repeats a tensor along each axis."""

    multiples = Operand(SHAPE)

    def infer_shape(self) -> Shape:
        rank = self.multiples.type.rank
        counts = constant_integers(self.multiples) or (-1,) * rank
        axes = zip(sizes_of(self.input, rank), counts, strict=False)
        return tuple(DYNAMIC if n == -1 else if_known(mul, size, n) for size, n in axes)


class Concat(Operator, name="tosa.concat"):
    """Joins tensors along an axis."""

    inputs = Operands(NUMBERS_WITH_AXES)
    axis = Property(I32)
    result = Result(NUMBERS_WITH_AXES)

    def infer_shape(self) -> Shape:
        if not (rank := max(len(known_shape(each) or ()) for each in self.inputs)):
            return None
        columns = zip(*(sizes_of(each, rank) for each in self.inputs), strict=True)
        return tuple(
            if_known(lambda *parts: sum(parts), *sizes) if i == self.axis else first_known(*sizes)
            for i, sizes in enumerate(columns)
        )


class Gather(Operator, name="tosa.gather"):
    """Picks rows: `result[n, w, c] = values[n, indices[n, w], c]`."""

    values = Operand(_ROWS)
    indices = Operand(INDICES)
    result = Result(_ROWS)

    def infer_shape(self) -> Shape:
        values, indices = sizes_of(self.values, 3), sizes_of(self.indices, 2)
        return first_known(values[0], indices[0]), indices[1], values[2]

    def may_trap(self) -> bool:
        return True


class Scatter(Operator, name="tosa.scatter"):
    """Replaces rows of `values`: `result[n, indices[n, w], c] = input[n, w, c]`."""

    values = Operand(_ROWS)
    indices = Operand(INDICES)
    input = Operand(_ROWS)
    result = Result(_ROWS)

    def infer_shape(self) -> Shape:
        values, input = sizes_of(self.values, 3), sizes_of(self.input, 3)
        batch = first_known(values[0], sizes_of(self.indices, 2)[0], input[0])
        return batch, values[1], first_known(values[2], input[2])

    def may_trap(self) -> bool:
        return True

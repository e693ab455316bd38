"""Operators that move elements without changing them."""

from math import prod
from operator import mul

from pyopt.dialects.tosa.checks import (
    check_at_least,
    check_axis,
    check_length,
    check_same_elements,
    check_same_ranks,
    check_same_sizes,
)
from pyopt.dialects.tosa.families import Operator
from pyopt.dialects.tosa.shapes import (
    Shape,
    constant_integers,
    first_known,
    if_known,
    known_shape,
    sizes_agree,
    sizes_of,
)
from pyopt.dialects.tosa.types import (
    INDICES,
    NUMBERS,
    NUMBERS_WITH_AXES,
    ONE_NUMBER,
    SHAPE,
    length_of,
    tensor_of_rank,
)
from pyopt.ir import DYNAMIC
from pyopt.ir.attribute_kinds import I32, I32_ARRAY
from pyopt.ir.fields import Operand, Operands, Property, Result

_ROWS = tensor_of_rank(3)


class Rearrangement(Operator):
    input = Operand(NUMBERS_WITH_AXES)
    result = Result(NUMBERS_WITH_AXES)

    def verify_operands(self) -> None:
        check_same_elements(self, self.input, self.result)


class Reshape(Rearrangement, name="tosa.reshape"):
    """The same elements in another shape, in which one size may be -1 for whatever is left."""

    input = Operand(NUMBERS)
    shape = Operand(SHAPE)
    result = Result(NUMBERS)

    def infer_shape(self) -> Shape:
        if (sizes := constant_integers(self.shape)) is None:
            return (DYNAMIC,) * length_of(self.shape)
        given = prod(size for size in sizes if size != -1)
        rest = if_known(lambda count: count // given, _count(known_shape(self.input)))
        return tuple(rest if size == -1 else size for size in sizes)

    def verify_operands(self) -> None:
        super().verify_operands()
        sizes = constant_integers(self.shape) or ()
        if sizes.count(-1) > 1:
            raise self.error("expected at most one target dimension to be -1")
        if any(size < 1 and size != -1 for size in sizes):
            raise self.error(f"new shape has invalid tensor dimension size {min(sizes)}")
        total = _count(known_shape(self.input))
        for count in map(_count, (known_shape(self.result), self.infer_shape())):
            if not sizes_agree(total, count):
                raise self.error(f"cannot reshape {total} elements into {count}")


def _count(shape: Shape) -> int:
    return DYNAMIC if shape is None or DYNAMIC in shape else prod(shape)


class Transpose(Rearrangement, name="tosa.transpose"):
    """Permutes the axes: axis `i` of the result is axis `perms[i]` of the input."""

    perms = Property(I32_ARRAY)

    def infer_shape(self) -> Shape:
        shape = known_shape(self.input)
        return shape and tuple(shape[axis] for axis in self.perms)

    def verify_operands(self) -> None:
        super().verify_operands()
        for value in self.input, self.result:
            check_length(self, "perms", len(self.perms), value)
        if sorted(self.perms) != list(range(len(self.perms))):
            raise self.error("expected valid permutation indices")


class Reverse(Rearrangement, name="tosa.reverse"):
    """Reverses the order along an axis."""

    checked_axes = slice(0)

    axis = Property(I32)

    def verify_operands(self) -> None:
        super().verify_operands()
        check_axis(self, self.axis, self.input)
        check_axis(self, self.axis, self.result)


class Slice(Rearrangement, name="tosa.slice"):
    """A box within a tensor. A size of -1 reaches to the end."""

    checked_axes = slice(0)

    start = Operand(SHAPE)
    size = Operand(SHAPE)

    def infer_shape(self) -> Shape:
        rank = length_of(self.size)
        starts, sizes = constant_integers(self.start), constant_integers(self.size)
        if starts is None or sizes is None:
            return (DYNAMIC,) * rank
        return tuple(map(_size_of_slice, sizes_of(self.input, rank), starts, sizes))

    def verify_operands(self) -> None:
        super().verify_operands()
        check_length(self, "start", length_of(self.start), self.input)
        check_length(self, "size", length_of(self.size), self.input)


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
        rank = length_of(self.padding) // 2
        widths = constant_integers(self.padding) or (-1,) * 2 * rank
        axes = zip(sizes_of(self.input, rank), widths[::2], widths[1::2], strict=False)
        return tuple(DYNAMIC if min(parts) < 0 else sum(parts) for parts in axes)

    def verify_operands(self) -> None:
        check_same_elements(self, self.input, self.result, self.pad_const)
        check_length(self, "padding", length_of(self.padding), self.input, each=2)
        check_at_least(self, -1, "padding", constant_integers(self.padding) or ())


class Tile(Rearrangement, name="tosa.tile"):
    """Repeats a tensor along each axis."""

    checked_axes = slice(0)

    multiples = Operand(SHAPE)

    def infer_shape(self) -> Shape:
        rank = length_of(self.multiples)
        counts = constant_integers(self.multiples) or (-1,) * rank
        axes = zip(sizes_of(self.input, rank), counts, strict=False)
        return tuple(DYNAMIC if n == -1 else if_known(mul, size, n) for size, n in axes)

    def verify_operands(self) -> None:
        super().verify_operands()
        check_length(self, "multiples", length_of(self.multiples), self.input)
        if any(count < 1 and count != -1 for count in constant_integers(self.multiples) or ()):
            raise self.error("expect element of 'multiples' to be positive integer or -1.")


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

    def verify_operands(self) -> None:
        if not self.inputs:
            raise self.error("expect at least one input")
        check_same_elements(self, *self.inputs, self.result)
        check_same_ranks(self, *self.inputs)
        for input in self.inputs:
            check_axis(self, self.axis, input)
        for axis, sizes in enumerate(
            zip(*filter(None, map(known_shape, self.inputs)), strict=True)
        ):
            if axis != self.axis:
                check_same_sizes(self, f"axis {axis}", *sizes)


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

    def verify_operands(self) -> None:
        check_same_elements(self, self.values, self.result)
        check_same_sizes(self, "the batch", *(sizes_of(each, 1)[0] for each in self.operands))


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

    def verify_operands(self) -> None:
        check_same_elements(self, self.values, self.input, self.result)
        values, input = sizes_of(self.values, 3), sizes_of(self.input, 3)
        indices = sizes_of(self.indices, 2)
        check_same_sizes(self, "the batch", values[0], indices[0], input[0])
        check_same_sizes(self, "the rows to write", indices[1], input[1])
        check_same_sizes(self, "the channels", values[2], input[2])
        rows, written = (
            first_known(values[1], sizes_of(self.result, 3)[1]),
            max(indices[1], input[1]),
        )
        if rows != DYNAMIC and rows < written:
            raise self.error(f"requires dimensions K >= W, got K={rows} and W={written}")

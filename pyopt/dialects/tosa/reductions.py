"""Operators that sum or search along an axis: reductions, products, Fourier transforms."""

from collections.abc import Sequence

from pyopt.dialects.tosa.checks import check_axis, check_same_elements, check_zero_point
from pyopt.dialects.tosa.families import HasNanMode, Operator
from pyopt.dialects.tosa.shapes import Shape, first_known, if_known, known_shape, sizes_of
from pyopt.dialects.tosa.types import NUMBERS, NUMBERS_WITH_AXES, ZERO_POINT, tensor_of_rank
from pyopt.ir import DYNAMIC, Type
from pyopt.ir.attribute_kinds import BOOL, I32
from pyopt.ir.fields import Operand, OptionalProperty, Property, Result
from pyopt.ir.types import FloatType, IntegerType, compatible_shapes, element_type, i32

_BATCH = tensor_of_rank(3)


class Reduction(Operator):
    """The axis stays, with a size of 1."""

    input = Operand(NUMBERS_WITH_AXES)
    axis = Property(I32)
    result = Result(NUMBERS_WITH_AXES)

    def infer_shape(self) -> Shape:
        shape = known_shape(self.input)
        return shape and (*shape[: self.axis], 1, *shape[self.axis + 1 :])

    def verify_operands(self) -> None:
        check_axis(self, self.axis, self.input)
        check_axis(self, self.axis, self.result)
        check_same_elements(self, self.input, self.result)


class ReduceAll(Reduction, name="tosa.reduce_all"):
    """Whether all along an axis are true."""


class ReduceAny(Reduction, name="tosa.reduce_any"):
    """Whether any along an axis is true."""


class ReduceMax(HasNanMode, Reduction, name="tosa.reduce_max"):
    """The greatest along an axis."""


class ReduceMin(HasNanMode, Reduction, name="tosa.reduce_min"):
    """The least along an axis."""


class ReduceProduct(Reduction, name="tosa.reduce_product"):
    """The product along an axis."""


class ReduceSum(Reduction, name="tosa.reduce_sum"):
    """The sum along an axis."""


class ArgMax(HasNanMode, Operator, name="tosa.argmax"):
    """The position of the greatest along an axis."""

    input = Operand(NUMBERS_WITH_AXES)
    axis = Property(I32)
    result = Result(NUMBERS)

    def infer_shape(self) -> Shape:
        shape = known_shape(self.input)
        return shape and shape[: self.axis] + shape[self.axis + 1 :]

    def infer_element(self) -> Type:
        return i32

    def verify_operands(self) -> None:
        if not isinstance(element_type(self.result.type), IntegerType):
            raise self.error("result tensor is not of integer type")
        check_axis(self, self.axis, self.input)


class MatMul(Operator, name="tosa.matmul"):
    """A batch of matrix products."""

    checked_axes = None

    a = Operand(_BATCH)
    b = Operand(_BATCH)
    a_zp = Operand(ZERO_POINT)
    b_zp = Operand(ZERO_POINT)
    result = Result(_BATCH)

    def infer_shape(self) -> Shape:
        a, b = sizes_of(self.a, 3), sizes_of(self.b, 3)
        return first_known(a[0], b[0]), a[1], b[2]

    def verify_operands(self) -> None:
        check_zero_point(self, "input a", self.a, self.a_zp)
        check_zero_point(self, "input b", self.b, self.b_zp)


class Fourier(Operator):
    input_real = Operand(_BATCH)
    local_bound = OptionalProperty(BOOL, implied=False)
    output_real = Result(_BATCH)
    output_imag = Result(_BATCH)

    def result_names(self) -> Sequence[str]:
        return "output_real", "output_imag"

    def verify_operands(self) -> None:
        if not isinstance(element_type(self.input_real.type), FloatType):
            raise self.error("requires a floating point type")
        for input in self.operands:
            for size in sizes_of(input, 3)[1:]:
                if size != DYNAMIC and size.bit_count() != 1:
                    raise self.error(f"expected height and width to be powers of two, got {size}")
        if len({element_type(each.type) for each in (*self.operands, *self.results)}) > 1:
            raise self.error("requires the same element type for all operands and results")
        if not all(compatible_shapes(a[0].type, a[-1].type) for a in (self.operands, self.results)):
            raise self.error("requires the same shape for the real and imaginary parts")


class FFT2D(Fourier, name="tosa.fft2d"):
    """The Fourier transforms of a batch of complex matrices, or their inverses."""

    input_imag = Operand(_BATCH)
    inverse = Property(BOOL)

    def infer_shape(self) -> Shape:
        return tuple(map(first_known, sizes_of(self.input_real, 3), sizes_of(self.input_imag, 3)))


class RFFT2D(Fourier, name="tosa.rfft2d"):
    """The Fourier transforms of a batch of real matrices, less the half that is a mirror image."""

    def infer_shape(self) -> Shape:
        batch, height, width = sizes_of(self.input_real, 3)
        return batch, height, if_known(lambda size: size // 2 + 1, width)

"""Intrinsics on whole vectors: reductions, masked accesses and small matrices."""

from pyopt.dialects.func.signatures import HasParameters
from pyopt.dialects.llvm.attributes import HasFastMath
from pyopt.dialects.llvm.intrinsics.base import CallForm, Intrinsic
from pyopt.dialects.llvm.types import ANY_TYPE, POINTER, REAL, VECTOR, vector_of
from pyopt.ir import Effect
from pyopt.ir.attribute_kinds import I32
from pyopt.ir.constraints import I1, SIGNLESS_INTEGER, exactly
from pyopt.ir.fields import Flag, Operand, OptionalOperand, Property, Result
from pyopt.ir.type_rules import derived
from pyopt.ir.types import i32
from pyopt.syntax import CustomOp, NoOperandsForm

MASK = vector_of(I1)
_SIGNATURE = "operands attr-dict `:` functional-type(operands, results)"
_GIVES_AN_ELEMENT = derived(
    "the result has the vector's element type", result=lambda vector: vector.element
)


class Reduction(Intrinsic):
    traits = (_GIVES_AN_ELEMENT,)
    overloaded_on = ("vector",)


class IntegerReduction(Reduction):
    vector = Operand(vector_of(SIGNLESS_INTEGER))
    result = Result(SIGNLESS_INTEGER)


class FloatReduction(Reduction, CallForm, HasFastMath):
    vector = Operand(vector_of(REAL))
    result = Result(REAL)


class OrderedReduction(Reduction, HasFastMath):
    start = Operand(REAL)
    vector = Operand(vector_of(REAL))
    result = Result(REAL)


class PredicatedReduction(Reduction):
    """Of the first `length` elements, those that the mask picks."""

    start = Operand(ANY_TYPE)
    vector = Operand(VECTOR)
    mask = Operand(MASK)
    length = Operand(exactly(i32, "32-bit signless integer"))
    result = Result(ANY_TYPE)


# fmt: off
class ReduceAdd(IntegerReduction, name="llvm.intr.vector.reduce.add"):
    """The integer sum of a vector's elements."""
class ReduceMul(IntegerReduction, name="llvm.intr.vector.reduce.mul"):
    """The integer product of a vector's elements."""
class ReduceAnd(IntegerReduction, name="llvm.intr.vector.reduce.and"):
    """The bitwise and of a vector's elements."""
class ReduceOr(IntegerReduction, name="llvm.intr.vector.reduce.or"):
    """The bitwise or of a vector's elements."""
class ReduceXOr(IntegerReduction, name="llvm.intr.vector.reduce.xor"):
    """The bitwise exclusive or of a vector's elements."""
class ReduceSMax(IntegerReduction, name="llvm.intr.vector.reduce.smax"):
    """The signed maximum of a vector's elements."""
class ReduceSMin(IntegerReduction, name="llvm.intr.vector.reduce.smin"):
    """The signed minimum of a vector's elements."""
class ReduceUMax(IntegerReduction, name="llvm.intr.vector.reduce.umax"):
    """The unsigned maximum of a vector's elements."""
class ReduceUMin(IntegerReduction, name="llvm.intr.vector.reduce.umin"):
    """The unsigned minimum of a vector's elements."""
class ReduceFMax(FloatReduction, name="llvm.intr.vector.reduce.fmax"):
    """The maximum, ignoring NaN, of a vector's elements."""
class ReduceFMin(FloatReduction, name="llvm.intr.vector.reduce.fmin"):
    """The minimum, ignoring NaN, of a vector's elements."""
class ReduceFMaximum(FloatReduction, name="llvm.intr.vector.reduce.fmaximum"):
    """The maximum, in which NaN wins, of a vector's elements."""
class ReduceFMinimum(FloatReduction, name="llvm.intr.vector.reduce.fminimum"):
    """The minimum, in which NaN wins, of a vector's elements."""
class ReduceFAdd(OrderedReduction, name="llvm.intr.vector.reduce.fadd"):
    """The float sum of a vector's elements."""
class ReduceFMul(OrderedReduction, name="llvm.intr.vector.reduce.fmul"):
    """The float product of a vector's elements."""
class VPReduceAdd(PredicatedReduction, name="llvm.intr.vp.reduce.add"):
    """The integer sum of a start value and a vector's active lanes."""
class VPReduceMul(PredicatedReduction, name="llvm.intr.vp.reduce.mul"):
    """The integer product of a start value and a vector's active lanes."""
class VPReduceAnd(PredicatedReduction, name="llvm.intr.vp.reduce.and"):
    """The bitwise and of a start value and a vector's active lanes."""
class VPReduceOr(PredicatedReduction, name="llvm.intr.vp.reduce.or"):
    """The bitwise or of a start value and a vector's active lanes."""
class VPReduceXOr(PredicatedReduction, name="llvm.intr.vp.reduce.xor"):
    """The bitwise exclusive or of a start value and a vector's active lanes."""
class VPReduceSMax(PredicatedReduction, name="llvm.intr.vp.reduce.smax"):
    """The signed maximum of a start value and a vector's active lanes."""
class VPReduceSMin(PredicatedReduction, name="llvm.intr.vp.reduce.smin"):
    """The signed minimum of a start value and a vector's active lanes."""
class VPReduceUMax(PredicatedReduction, name="llvm.intr.vp.reduce.umax"):
    """The unsigned maximum of a start value and a vector's active lanes."""
class VPReduceUMin(PredicatedReduction, name="llvm.intr.vp.reduce.umin"):
    """The unsigned minimum of a start value and a vector's active lanes."""
class VPReduceFAdd(PredicatedReduction, name="llvm.intr.vp.reduce.fadd"):
    """The float sum of a start value and a vector's active lanes."""
class VPReduceFMul(PredicatedReduction, name="llvm.intr.vp.reduce.fmul"):
    """The float product of a start value and a vector's active lanes."""
class VPReduceFMax(PredicatedReduction, name="llvm.intr.vp.reduce.fmax"):
    """The maximum, ignoring NaN, of a start value and a vector's active lanes."""
class VPReduceFMin(PredicatedReduction, name="llvm.intr.vp.reduce.fmin"):
    """The minimum, ignoring NaN, of a start value and a vector's active lanes."""
# fmt: on


class MaskedAccess(Intrinsic, CustomOp):
    """LLVM takes the alignment as an attribute of the `address` argument."""

    alignment = Property(I32)


class MaskedLoad(MaskedAccess, name="llvm.intr.masked.load"):
    """Reads the active lanes of a vector."""

    syntax = _SIGNATURE
    effects = Effect.READ
    overloaded_on = ("result", "address")

    address = Operand(POINTER)
    mask = Operand(MASK)
    pass_through = OptionalOperand(VECTOR)
    is_nontemporal = Flag("nontemporal")
    result = Result(VECTOR)


class Gather(MaskedAccess, name="llvm.intr.masked.gather"):
    """Reads each active lane through its own pointer."""

    syntax = _SIGNATURE
    effects = Effect.READ
    overloaded_on = ("result", "address")

    address = Operand(vector_of(POINTER))
    mask = Operand(MASK)
    pass_through = OptionalOperand(VECTOR)
    result = Result(VECTOR)


class MaskedWrite(MaskedAccess):
    syntax = """
        $value `,` $address `,` $mask attr-dict
        `:` type($value) `,` type($mask) `into` type($address)
    """
    effects = Effect.WRITE
    overloaded_on = ("value", "address")

    value = Operand(VECTOR)
    address = Operand(POINTER)
    mask = Operand(MASK)


class MaskedStore(MaskedWrite, name="llvm.intr.masked.store"):
    """Writes the active lanes of a vector."""


class Scatter(MaskedWrite, name="llvm.intr.masked.scatter"):
    """Writes each active lane through its own pointer."""

    address = Operand(vector_of(POINTER))


class ExpandLoad(Intrinsic, HasParameters, name="llvm.intr.masked.expandload"):
    """Reads consecutive elements into the active lanes."""

    effects = Effect.READ
    overloaded_on = ("result",)

    address = Operand(POINTER)
    mask = Operand(MASK)
    pass_through = Operand(VECTOR)
    result = Result(VECTOR)


class CompressStore(Intrinsic, HasParameters, name="llvm.intr.masked.compressstore"):
    """Writes the active lanes to consecutive addresses."""

    effects = Effect.WRITE
    overloaded_on = ("value",)

    value = Operand(VECTOR)
    address = Operand(POINTER)
    mask = Operand(MASK)


class Interleave(Intrinsic, name="llvm.intr.vector.interleave2"):
    """Takes elements from two vectors in turn."""

    overloaded_on = ("result",)

    even = Operand(VECTOR)
    odd = Operand(VECTOR)
    result = Result(VECTOR)


class Deinterleave(Intrinsic, name="llvm.intr.vector.deinterleave2"):
    """The even and the odd elements of a vector."""

    overloaded_on = ("vector",)

    vector = Operand(VECTOR)
    result = Result(ANY_TYPE)


class StepVector(Intrinsic, NoOperandsForm, name="llvm.intr.stepvector"):
    """The vector 0, 1, 2 and so on."""

    overloaded_on = ("result",)

    result = Result(vector_of(SIGNLESS_INTEGER))


class VScale(Intrinsic, name="llvm.intr.vscale"):
    """The factor by which scalable vectors are longer on this machine."""

    overloaded_on = ("result",)

    result = Result(SIGNLESS_INTEGER)


class ActiveLaneMask(Intrinsic, CustomOp, name="llvm.intr.get.active.lane.mask"):
    """A mask of the lanes whose index, plus a base, is below a bound."""

    syntax = "$base `,` $count attr-dict `:` type($base) `,` type($count) `to` type($result)"
    overloaded_on = ("result", "base")

    base = Operand(SIGNLESS_INTEGER)
    count = Operand(SIGNLESS_INTEGER)
    result = Result(MASK)


class MatrixTranspose(Intrinsic, CustomOp, name="llvm.intr.matrix.transpose"):
    """Transposes a matrix that is held in a flat vector."""

    syntax = "$matrix attr-dict `:` type($matrix) `into` type($result)"
    overloaded_on = ("result",)
    immediates = ("rows", "columns")

    matrix = Operand(VECTOR)
    rows = Property(I32)
    columns = Property(I32)
    result = Result(VECTOR)


class MatrixMultiply(Intrinsic, CustomOp, name="llvm.intr.matrix.multiply"):
    """Multiplies two matrices that are held in flat vectors."""

    syntax = _SIGNATURE
    overloaded_on = ("result", "lhs", "rhs")
    immediates = ("lhs_rows", "lhs_columns", "rhs_columns")

    lhs = Operand(VECTOR)
    rhs = Operand(VECTOR)
    lhs_rows = Property(I32)
    lhs_columns = Property(I32)
    rhs_columns = Property(I32)
    result = Result(VECTOR)

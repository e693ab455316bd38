"""Intrinsics on whole vectors: reductions, masked accesses and small matrices."""

from pyopt.dialects.llvm.attributes import HasFastMath
from pyopt.dialects.llvm.function import HasParameters
from pyopt.dialects.llvm.intrinsics.base import CallForm, Intrinsic
from pyopt.dialects.llvm.types import ANY_TYPE, POINTER, REAL, VECTOR, vector_of
from pyopt.ir import Effect
from pyopt.ir.constraints import I1, I32, SIGNLESS_INTEGER, exactly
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
class ReduceAdd(IntegerReduction, name="llvm.intr.vector.reduce.add"): ...
class ReduceMul(IntegerReduction, name="llvm.intr.vector.reduce.mul"): ...
class ReduceAnd(IntegerReduction, name="llvm.intr.vector.reduce.and"): ...
class ReduceOr(IntegerReduction, name="llvm.intr.vector.reduce.or"): ...
class ReduceXOr(IntegerReduction, name="llvm.intr.vector.reduce.xor"): ...
class ReduceSMax(IntegerReduction, name="llvm.intr.vector.reduce.smax"): ...
class ReduceSMin(IntegerReduction, name="llvm.intr.vector.reduce.smin"): ...
class ReduceUMax(IntegerReduction, name="llvm.intr.vector.reduce.umax"): ...
class ReduceUMin(IntegerReduction, name="llvm.intr.vector.reduce.umin"): ...
class ReduceFMax(FloatReduction, name="llvm.intr.vector.reduce.fmax"): ...
class ReduceFMin(FloatReduction, name="llvm.intr.vector.reduce.fmin"): ...
class ReduceFMaximum(FloatReduction, name="llvm.intr.vector.reduce.fmaximum"): ...
class ReduceFMinimum(FloatReduction, name="llvm.intr.vector.reduce.fminimum"): ...
class ReduceFAdd(OrderedReduction, name="llvm.intr.vector.reduce.fadd"): ...
class ReduceFMul(OrderedReduction, name="llvm.intr.vector.reduce.fmul"): ...
class VPReduceAdd(PredicatedReduction, name="llvm.intr.vp.reduce.add"): ...
class VPReduceMul(PredicatedReduction, name="llvm.intr.vp.reduce.mul"): ...
class VPReduceAnd(PredicatedReduction, name="llvm.intr.vp.reduce.and"): ...
class VPReduceOr(PredicatedReduction, name="llvm.intr.vp.reduce.or"): ...
class VPReduceXOr(PredicatedReduction, name="llvm.intr.vp.reduce.xor"): ...
class VPReduceSMax(PredicatedReduction, name="llvm.intr.vp.reduce.smax"): ...
class VPReduceSMin(PredicatedReduction, name="llvm.intr.vp.reduce.smin"): ...
class VPReduceUMax(PredicatedReduction, name="llvm.intr.vp.reduce.umax"): ...
class VPReduceUMin(PredicatedReduction, name="llvm.intr.vp.reduce.umin"): ...
class VPReduceFAdd(PredicatedReduction, name="llvm.intr.vp.reduce.fadd"): ...
class VPReduceFMul(PredicatedReduction, name="llvm.intr.vp.reduce.fmul"): ...
class VPReduceFMax(PredicatedReduction, name="llvm.intr.vp.reduce.fmax"): ...
class VPReduceFMin(PredicatedReduction, name="llvm.intr.vp.reduce.fmin"): ...
# fmt: on


class MaskedAccess(Intrinsic, CustomOp):
    """LLVM takes the alignment as an attribute of the `address` argument."""

    alignment = Property(I32)


class MaskedLoad(MaskedAccess, name="llvm.intr.masked.load"):
    syntax = _SIGNATURE
    effects = Effect.READ
    overloaded_on = ("result", "address")

    address = Operand(POINTER)
    mask = Operand(MASK)
    pass_through = OptionalOperand(VECTOR)
    is_nontemporal = Flag("nontemporal")
    result = Result(VECTOR)


class Gather(MaskedAccess, name="llvm.intr.masked.gather"):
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


class MaskedStore(MaskedWrite, name="llvm.intr.masked.store"): ...


class Scatter(MaskedWrite, name="llvm.intr.masked.scatter"):
    address = Operand(vector_of(POINTER))


class ExpandLoad(Intrinsic, HasParameters, name="llvm.intr.masked.expandload"):
    effects = Effect.READ
    overloaded_on = ("result",)

    address = Operand(POINTER)
    mask = Operand(MASK)
    pass_through = Operand(VECTOR)
    result = Result(VECTOR)


class CompressStore(Intrinsic, HasParameters, name="llvm.intr.masked.compressstore"):
    effects = Effect.WRITE
    overloaded_on = ("value",)

    value = Operand(VECTOR)
    address = Operand(POINTER)
    mask = Operand(MASK)


class Interleave(Intrinsic, name="llvm.intr.vector.interleave2"):
    overloaded_on = ("result",)

    even = Operand(VECTOR)
    odd = Operand(VECTOR)
    result = Result(VECTOR)


class Deinterleave(Intrinsic, name="llvm.intr.vector.deinterleave2"):
    overloaded_on = ("vector",)

    vector = Operand(VECTOR)
    result = Result(ANY_TYPE)


class StepVector(Intrinsic, NoOperandsForm, name="llvm.intr.stepvector"):
    overloaded_on = ("result",)

    result = Result(vector_of(SIGNLESS_INTEGER))


class VScale(Intrinsic, name="llvm.intr.vscale"):
    overloaded_on = ("result",)

    result = Result(SIGNLESS_INTEGER)


class ActiveLaneMask(Intrinsic, CustomOp, name="llvm.intr.get.active.lane.mask"):
    syntax = "$base `,` $count attr-dict `:` type($base) `,` type($count) `to` type($result)"
    overloaded_on = ("result", "base")

    base = Operand(SIGNLESS_INTEGER)
    count = Operand(SIGNLESS_INTEGER)
    result = Result(MASK)


class MatrixTranspose(Intrinsic, CustomOp, name="llvm.intr.matrix.transpose"):
    syntax = "$matrix attr-dict `:` type($matrix) `into` type($result)"
    overloaded_on = ("result",)
    immediates = ("rows", "columns")

    matrix = Operand(VECTOR)
    rows = Property(I32)
    columns = Property(I32)
    result = Result(VECTOR)


class MatrixMultiply(Intrinsic, CustomOp, name="llvm.intr.matrix.multiply"):
    syntax = _SIGNATURE
    overloaded_on = ("result", "lhs", "rhs")
    immediates = ("lhs_rows", "lhs_columns", "rhs_columns")

    lhs = Operand(VECTOR)
    rhs = Operand(VECTOR)
    lhs_rows = Property(I32)
    lhs_columns = Property(I32)
    rhs_columns = Property(I32)
    result = Result(VECTOR)

"""Reading and writing a tensor's elements."""

from pyopt.dialects import shaped
from pyopt.ir import Effect
from pyopt.ir.constraints import INDEX, RANKED_TENSOR
from pyopt.ir.fields import Operand, Operands, Result
from pyopt.ir.type_rules import derived
from pyopt.ir.values import constant_int
from pyopt.syntax import CustomOp


class Extract(shaped.ElementRead, name="tensor.extract"):
    """Reads one element."""

    syntax = "$source `[` $indices `]` attr-dict `:` type($source)"
    result_name = "extracted"
    effects = Effect.NONE
    traits = (
        derived("result type matches element type of tensor", result=lambda source: source.element),
    )

    source = Operand(RANKED_TENSOR)
    indices = Operands(INDEX)
    result = Result()

    def may_trap(self) -> bool:
        pairs = zip(map(constant_int, self.indices), self.source.ranked_type.shape, strict=False)
        return not all(index is not None and 0 <= index < size for index, size in pairs)

    def verify_self(self) -> None:
        if len(self.indices) != self.source.ranked_type.rank:
            raise self.error("incorrect number of indices for extract_element")


class Insert(CustomOp, shaped.DestinationStyle, name="tensor.insert"):
    """A tensor with one element replaced."""

    syntax = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)"
    result_name = "inserted"
    effects = Effect.NONE
    traits = (
        derived("result type matches type of dest", result=lambda dest: dest),
        derived("scalar type matches element type of dest", scalar=lambda dest: dest.element),
    )

    scalar = Operand()
    dest = Operand(RANKED_TENSOR)
    indices = Operands(INDEX)
    result = Result(RANKED_TENSOR)

    def verify_self(self) -> None:
        if len(self.indices) != self.dest.ranked_type.rank:
            raise self.error("incorrect number of indices")

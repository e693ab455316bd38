"""Reading and writing the slices of a tensor that a tensor of coordinates picks."""

from itertools import pairwise
from typing import ClassVar

from pyopt.ir import Effect, Value
from pyopt.ir.attribute_kinds import I64_ARRAY
from pyopt.ir.constraints import INDEX, RANKED_TENSOR, SIGNLESS_INTEGER, shaped_of
from pyopt.ir.fields import Flag, Operand, Property, Result
from pyopt.ir.type_rules import by_default
from pyopt.ir.types import TensorType
from pyopt.syntax import CustomOp

_COORDINATES = shaped_of(TensorType, "ranked tensor", SIGNLESS_INTEGER | INDEX)


class _GatherOrScatter(CustomOp):
    """The last operand lists coordinates, in the `dims` of the one before it."""

    effects = Effect.NONE
    keyword: ClassVar[str]

    dims = Property(I64_ARRAY)
    unique = Flag()
    result = Result(RANKED_TENSOR)

    def verify_dims(self, noun: str) -> None:
        dims, rank = self.dims, self.operands[-2].ranked_type.rank
        if not dims:
            raise self.error(f"{self.keyword} must be non-empty")
        if len(dims) > rank:
            raise self.error(f"{self.keyword} overflow {noun} rank")
        if self.operands[-1].ranked_type.shape[-1:] != (len(dims),):
            raise self.error(
                f"{self.keyword} length must match the size of last dimension of indices"
            )
        for dim in dims:
            if dim < 0:
                raise self.error(f"{self.keyword} value must be non-negative")
            if dim >= rank:
                raise self.error(f"{self.keyword} value must be smaller than {noun} rank")
        if any(a >= b for a, b in pairwise(dims)):
            raise self.error(f"{self.keyword} values must be strictly increasing")

    def verify_slices(self, noun: str, slices: Value) -> None:
        """There is a slice of the indexed tensor for each coordinate."""
        indexed, outer = self.operands[-2].ranked_type, self.operands[-1].ranked_type.shape[:-1]
        sizes = list(enumerate(indexed.shape))
        full = indexed.with_shape([*outer, *(1 if dim in self.dims else n for dim, n in sizes)])
        reduced = indexed.with_shape([*outer, *(n for dim, n in sizes if dim not in self.dims)])
        if slices.type not in (full, reduced):
            raise self.error(
                f"{noun} type mismatch: expected '{full}' or its rank-reduced variant "
                f"'{reduced}' (got: '{slices.type}')"
            )


class Gather(_GatherOrScatter, name="tensor.gather"):
    """Reads the slices at a list of coordinates."""

    syntax = """
        $source `[` $indices `]` `gather_dims` `(` $dims `)` (`unique` $unique^)?
        attr-dict `:` functional-type(operands, results)
    """
    result_name = "gather"
    keyword = "gather_dims"

    source = Operand(RANKED_TENSOR)
    indices = Operand(_COORDINATES)
    dims = Property(I64_ARRAY, keyword)

    def verify_self(self) -> None:
        self.verify_dims("source")
        self.verify_slices("result", self.result)


class Scatter(_GatherOrScatter, name="tensor.scatter"):
    """A tensor with the slices at a list of coordinates replaced."""

    syntax = """
        $source `into` $dest `[` $indices `]` `scatter_dims` `(` $dims `)` (`unique` $unique^)?
        attr-dict `:` functional-type(operands, results)
    """
    result_name = "scatter"
    traits = (by_default(result=lambda dest: dest),)
    keyword = "scatter_dims"

    source = Operand(RANKED_TENSOR)
    dest = Operand(RANKED_TENSOR)
    indices = Operand(_COORDINATES)
    dims = Property(I64_ARRAY, keyword)

    def verify_self(self) -> None:
        self.verify_dims("dest")
        if not self.unique:
            raise self.error("requires 'unique' attribute to be set")
        self.verify_slices("source", self.source)

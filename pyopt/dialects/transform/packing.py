"""Ops that give operands a tiled layout, and that lower the ops which do so."""

from pyopt.dialects.transform.base import FunctionalForm
from pyopt.dialects.transform.types import handle_to
from pyopt.ir.constraints import BOOL
from pyopt.ir.fields import Operand, Property, Result


class LowerPack(FunctionalForm, name="transform.structured.lower_pack"):
    """Turns a `linalg.pack` into a pad, a reshape and a transpose."""

    consumes = (0,)

    target = Operand(handle_to("linalg.pack"))
    as_slice = Property(BOOL, "lowerPadLikeWithInsertSlice", default=True)
    pad_op = Result(handle_to("tensor.pad"))
    expand_shape_op = Result(handle_to("tensor.expand_shape"))
    transpose_op = Result(handle_to("linalg.transpose"))


class LowerUnPack(FunctionalForm, name="transform.structured.lower_unpack"):
    """Turns a `linalg.unpack` into a transpose, a reshape and a slice."""

    consumes = (0,)

    target = Operand(handle_to("linalg.unpack"))
    as_slice = Property(BOOL, "lowerUnpadLikeWithExtractSlice", default=True)
    empty_op = Result(handle_to("tensor.empty"))
    transpose_op = Result(handle_to("linalg.transpose"))
    collapse_shape_op = Result(handle_to("tensor.collapse_shape"))
    extract_slice_op = Result(handle_to("tensor.extract_slice"))

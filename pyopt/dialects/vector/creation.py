"""Ops that make a vector from scalars or from a smaller vector, and take one apart again."""

from pyopt.dialects.vector.common import (
    FIXED_VECTOR,
    VECTOR,
    extents,
    keeps_element,
    vector_of,
    vector_type,
)
from pyopt.ir import Effect, Type
from pyopt.ir.constraints import INDEX
from pyopt.ir.fields import Operand, Operands, Result, Results
from pyopt.ir.type_rules import derived
from pyopt.ir.types import VectorType, element_type
from pyopt.syntax import CustomOp, NoOperandsForm

_INDICES = vector_of(INDEX).where("vector of index values of ranks 1", lambda type: type.rank == 1)


def broadcast_problem(source: Type, target: VectorType) -> str | None:
    """Why the one type cannot be broadcast to the other; None if it can."""
    if element_type(source) is not target.element:
        return "source type is not a vector"
    given, wanted = extents(source), extents(target)
    if len(given) > len(wanted):
        return "source rank higher than destination rank"
    for old, new in zip(given, wanted[len(wanted) - len(given) :], strict=True):
        if old != new and (old.size != 1 or old.is_scalable):
            return f"dimension mismatch ({old} vs. {new})"
    return None


class Broadcast(CustomOp, name="vector.broadcast"):
    """Repeats its source along new leading dimensions, and along those of size 1."""

    syntax = "$source attr-dict `:` type($source) `to` type($result)"
    traits = (keeps_element("source operand and result"),)
    effects = Effect.NONE

    source = Operand()
    result = Result(VECTOR)

    @property
    def stretched_dims(self) -> list[int]:
        """The dimensions of the result that have size 1 in the source, and another size here."""
        given, wanted = extents(self.source.type), extents(self.result.type)
        added = len(wanted) - len(given)
        return [dim for dim, old in enumerate(given, added) if old.size != wanted[dim].size]

    def verify_self(self) -> None:
        if problem := broadcast_problem(self.source.type, vector_type(self.result)):
            raise self.error(problem)


class FromElements(CustomOp, name="vector.from_elements"):
    """The vector of these scalars, in row-major order."""

    syntax = "$elements attr-dict `:` type($result)"
    traits = (
        derived(
            "shaped type 'dest' matches 'elements' element count and types",
            elements=lambda result: [result.element] * result.size,
        ),
    )
    effects = Effect.NONE

    elements = Operands()
    result = Result(FIXED_VECTOR)


class ToElements(CustomOp, name="vector.to_elements"):
    """The scalars of a vector, in row-major order."""

    syntax = "$source attr-dict `:` type($source)"
    traits = (
        derived(
            "shaped type 'source' matches 'elements' element count and types",
            elements=lambda source: [source.element] * source.size,
        ),
    )
    effects = Effect.NONE

    source = Operand(VECTOR)
    elements = Results()


class Step(NoOperandsForm, name="vector.step"):
    """The vector 0, 1, 2 and so on."""

    effects = Effect.NONE

    result = Result(_INDICES)


class VScale(CustomOp, name="vector.vscale"):
    """How many times longer than its type says a scalable vector is on this machine."""

    syntax = "attr-dict"
    result_name = "vscale"
    effects = Effect.NONE

    result = Result(INDEX)

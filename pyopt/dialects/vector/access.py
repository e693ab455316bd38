"""Ops that read and replace the element, or the smaller vector, at a position."""

from collections.abc import Sequence

from pyopt.dialects.vector.common import POISON_INDEX, VECTOR, keeps_element, part_type, vector_type
from pyopt.ir import DYNAMIC, Effect
from pyopt.ir.attribute_kinds import I64, I64_ARRAY
from pyopt.ir.fields import MixedOperands, Operand, Property, Result
from pyopt.ir.traits import holds
from pyopt.ir.type_rules import all_types_match, by_default, inference_error
from pyopt.ir.types import VectorType, shape_of
from pyopt.syntax import CustomOp

# The garbled descriptions are upstream's.
_ONE_DIMENSIONAL = VECTOR.where(" of ranks 1", lambda type: type.rank == 1)
_SCALABLE = _ONE_DIMENSIONAL.where(
    " of ranks 1scalable vector of any type values", lambda type: bool(type.scalable)
)


class _AtPosition(CustomOp):
    effects = Effect.NONE

    position: MixedOperands

    @property
    def static_position(self) -> Sequence[int]:
        """With `DYNAMIC` for each index that is a value."""
        return I64_ARRAY.unwrap(self.properties["static_position"])

    @property
    def is_static(self) -> bool:
        return DYNAMIC not in self.static_position

    def _verify_position(self, whole: VectorType, noun: str, others: int) -> None:
        if self.static_position.count(DYNAMIC) != len(self.operands) - others:
            raise self.error(
                "mismatch between dynamic and static positions (kDynamic marker but no "
                "corresponding dynamic position) -- this can only happen due to an incorrect "
                "fold/rewrite"
            )
        for number, (at, size) in enumerate(zip(self.position, whole.shape, strict=False), 1):
            if isinstance(at, int) and not POISON_INDEX <= at < size:
                raise self.error(
                    f"expected position attribute #{number} to be a non-negative integer "
                    f"smaller than the corresponding {noun}"
                )


class Extract(_AtPosition, name="vector.extract"):
    """Reads the element, or the smaller vector, at a position."""

    syntax = "$source `` $position attr-dict `:` type($result) `from` type($source)"
    traits = (
        keeps_element("operand and result"),
        by_default(result=lambda source, position: part_type(source, len(position))),
    )

    source = Operand(VECTOR)
    position = MixedOperands("static_position")
    result = Result()

    def verify_self(self) -> None:
        source, type = vector_type(self.source), self.result.type
        if isinstance(type, VectorType) and not type.rank:
            raise self.error("expected a scalar instead of a 0-d vector as the result type")
        if len(self.position) > source.rank:
            raise self.error("expected position attribute of rank no greater than vector rank")
        self._verify_position(source, "vector dimension or poison (-1)", others=1)
        wanted = part_type(source, len(self.position))
        # A lone element may also be given as a vector of one.
        if type is not wanted and (shape_of(wanted), shape_of(type)) != ((), (1,)):
            raise inference_error(self, [wanted])


class Insert(_AtPosition, name="vector.insert"):
    """A vector with the part at a position replaced."""

    syntax = "$value `,` $dest $position attr-dict `:` type($value) `into` type($dest)"
    traits = (keeps_element("source operand and result"), all_types_match("dest", "result"))

    value = Operand()
    dest = Operand(VECTOR)
    position = MixedOperands("static_position")
    result = Result(VECTOR)

    def verify_self(self) -> None:
        dest, part, depth = vector_type(self.dest), self.value.type, len(self.position)
        if isinstance(part, VectorType) and not part.rank:
            raise self.error("expected a scalar instead of a 0-d vector as the source operand")
        if depth > dest.rank:
            raise self.error("expected position attribute of rank no greater than dest vector rank")
        if depth + len(shape_of(part)) != dest.rank:
            ranks = "+ source rank to match" if isinstance(part, VectorType) else "to match the"
            raise self.error(f"expected position attribute rank {ranks} dest vector rank")
        self._verify_position(dest, "dest vector dimension", others=2)


class ScalableExtract(CustomOp, name="vector.scalable.extract"):
    """Reads a run of elements from a scalable vector."""

    syntax = "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)"
    traits = (
        keeps_element("all of {source, result}"),
        holds(
            "position is a multiple of the result length.",
            lambda op: op.pos % op.result.type.size == 0,
        ),
    )
    effects = Effect.NONE

    source = Operand(_SCALABLE)
    pos = Property(I64)
    result = Result(_ONE_DIMENSIONAL)


class ScalableInsert(CustomOp, name="vector.scalable.insert"):
    """A scalable vector with a run of elements replaced."""

    syntax = "$value `,` $dest `[` $pos `]` attr-dict `:` type($value) `into` type($dest)"
    traits = (
        keeps_element("all of {valueToStore, dest}"),
        all_types_match("dest", "result"),
        holds(
            "position is a multiple of the source length.",
            lambda op: op.pos % op.value.type.size == 0,
        ),
    )
    effects = Effect.NONE

    value = Operand(_ONE_DIMENSIONAL)
    dest = Operand(_SCALABLE)
    pos = Property(I64)
    result = Result(_SCALABLE)

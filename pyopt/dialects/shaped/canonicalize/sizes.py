"""What types and constants say about sizes: folds, and the guards of patterns that use it."""

from collections.abc import Sequence

from pyopt.dialects.shaped import Box, Cast, Conversion, Dim, Rank, Slice, bounds_fault
from pyopt.ir import DYNAMIC, Mixed, Value
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.types import RankedType, shape_of
from pyopt.ir.values import constant_int
from pyopt.rewrite import Decline, Folded, fold


@fold
def conversion_to_same_type(op: Conversion) -> Folded:
    return op.source if op.source.type is op.result.type else None


@fold
def known_rank(op: Rank) -> Folded:
    type = op.source.type
    return IntegerAttr.of(type.rank) if isinstance(type, RankedType) else None


@fold
def static_size(op: Dim) -> Folded:
    if (dim := constant_dim(op)) is None or (size := op.source.ranked_type.shape[dim]) == DYNAMIC:
        return None
    return IntegerAttr.of(size)


def constant_dim(op: Dim) -> int | None:
    """The dimension that is asked for, if that is known and the source's type has it."""
    dim = constant_int(op.index)
    return dim if dim is not None and 0 <= dim < len(shape_of(op.source.type)) else None


def forgetful_cast(value: Value) -> Cast:
    """The cast that gives the value. Declines unless users could take its source instead."""
    if not (cast := value.defined_by(Cast)):
        raise Decline("the operand does not come from a cast")
    if not cast.only_forgets:
        raise Decline("the cast adds to what the type says")
    return cast


def with_constants(items: Sequence[Mixed], minimum: int = 0) -> list[Mixed]:
    """Integers in place of constant values. Those under `minimum` would not verify, and stay."""
    pairs = zip(items, map(constant_int, items), strict=True)
    return [item if known is None or known < minimum else known for item, known in pairs]


def box_with_constants(op: Slice) -> Box:
    """The op's box with the constants of one list as integers. Declines if there are none.

    Taking a list at a time lets the offsets fold even where the sizes would be out of bounds.
    """
    box = op.box
    for name, minimum in (("offsets", 0), ("sizes", 0), ("strides", DYNAMIC + 1)):
        folded = box._replace(**{name: with_constants(getattr(box, name), minimum)})
        if folded != box:
            require_in_bounds(op.whole, folded)
            return folded
    raise Decline("no offset, size or stride is a constant value")


def require_in_bounds(whole: Value, box: Box) -> None:
    if fault := bounds_fault(whole.ranked_type.shape, *box):
        raise Decline(f"the new slice would not verify: {fault}")

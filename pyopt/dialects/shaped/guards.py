"""Checks that patterns on tensors and memrefs share. Each declines if it does not hold."""

from pyopt.dialects.shaped import Box, Cast, Slice, bounds_fault, with_constants
from pyopt.ir import DYNAMIC, DiagnosticError, Operation, Value
from pyopt.rewrite import Decline


def forgetful_cast(value: Value) -> Cast:
    """The cast that gives the value. Declines unless users could take its source instead."""
    if not (cast := value.defined_by(Cast)):
        raise Decline("the operand does not come from a cast")
    if not cast.only_forgets:
        raise Decline("the cast adds to what the type says")
    return cast


def require_in_bounds(whole: Value, box: Box) -> None:
    if fault := bounds_fault(whole.ranked_type.shape, *box):
        raise Decline(f"the new slice would not verify: {fault}")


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


def require_valid(candidate: Operation) -> None:
    """Erases a new op and declines, unless the op verifies.

    In code that never runs, casts may hide sizes that contradict each other.
    """
    try:
        for trait in candidate.traits:
            trait(candidate)
        candidate.verify_self()
        candidate.verify_regions()
    except DiagnosticError:
        candidate.erase()
        raise Decline("the sizes that the casts hide contradict each other") from None

"""What the lowerings ask of an op, beyond what its verifier has checked."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from pyopt.dialects import shaped, tosa
from pyopt.ir import Type, Value
from pyopt.ir.types import FloatType, IntegerType, compatible_sizes, element_type, i1, with_element
from pyopt.rewrite import Converter, Decline, Pattern


def lowering(function: Callable[..., Value | Sequence[Value]]) -> Pattern:
    """Makes a pattern for an operator, whose function sees only ranked operands.

    What it gives may know more or fewer sizes than the op's results do, and is cast to their types.
    """

    @wraps(function)
    def lower(op: tosa.Operator, rewriter: Converter, **options: Any) -> list[Value]:
        _require_shapes(op)
        given = function(op, rewriter, **options)
        pairs = zip([given] if isinstance(given, Value) else given, op.result_types, strict=True)
        return [
            shaped.cast_to(rewriter, value, with_element(type, element_type(value.type)))
            for value, type in pairs
        ]

    return Pattern(lower)


def _require_shapes(op: tosa.Operator) -> None:
    tensors = (each for each in op.operands if not isinstance(each.type, tosa.ShapeType))
    if None in map(tosa.known_shape, tensors):
        raise Decline("an operand has no rank")
    inferred, declared = op.infer_shape() or (), result_shape(op)
    if isinstance(op, tosa.Resize):  # a single pixel may be broadcast to any size
        inferred, declared = inferred[::3], declared[::3]
    if len(inferred) != len(declared) or not compatible_sizes(inferred, declared):
        raise Decline(f"its operands give a result of shape {tosa.spell_shape(inferred)}")


def result_shape(op: tosa.Operator) -> tuple[int, ...]:
    declared = tosa.known_shape(op.results[0])
    return (op.infer_shape() or ()) if declared is None else declared


def require_equal(what: str, *sizes: int) -> None:
    if not tosa.sizes_agree(*sizes):
        raise Decline(f"its operands disagree on {what}")


def require_numbers(*values: Value) -> None:
    for value in values:
        if not isinstance(element := element_type(value.type), IntegerType | FloatType):
            raise Decline(f"there is no arithmetic on '{element}'")


def require_alike(*types: Type) -> None:
    """For linalg's named ops, which take every integer to be signed."""
    elements = list(map(element_type, types))
    if not all(isinstance(each, FloatType) for each in elements) and not all(
        isinstance(each, IntegerType) and not each.signedness and each is not i1
        for each in elements
    ):
        raise Decline("its elements are neither all floats nor all signless integers")


def constant_list(value: Value, what: str) -> tuple[int, ...]:
    if (numbers := tosa.constant_integers(value)) is None:
        raise Decline(f"its {what} is not a constant")
    return numbers


def is_float(value: Value) -> bool:
    return isinstance(element_type(value.type), FloatType)


def is_unsigned(type: Type) -> bool:
    """True is greater than false."""
    element = element_type(type)
    return element is i1 or (isinstance(element, IntegerType) and element.signedness == "u")

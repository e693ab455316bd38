"""What many rewrites of vector ops do before they build anything."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from pyopt.dialects import vector
from pyopt.dialects.vector.builders import has_arithmetic
from pyopt.ir import Type
from pyopt.ir.types import VectorType
from pyopt.rewrite import Decline, Replacement, Rewriter


def through_mask(function: Callable[..., Replacement]) -> Callable[..., None]:
    """For a pattern `(op, rewriter, mask)` that also replaces any `vector.mask` around the op."""

    @wraps(function)  # which also copies the annotation of `op`
    def rewrite(op: vector.Maskable, rewriter: Rewriter, **options: Any) -> None:
        masking = op.masking_op
        outside = rewriter.before(whole := masking or op)
        outside.replace(whole, function(op, outside, masking and masking.mask, **options))

    return rewrite


def require_unmasked(op: vector.Maskable) -> None:
    if op.masking_op:
        raise Decline("the op is inside a vector.mask")


def require_arithmetic(type: Type) -> None:
    if not has_arithmetic(type):
        raise Decline(f"the arith dialect does not compute with {type}")


def require_fixed(type: Type, depth: int | None = None) -> None:
    """Declines if one of the first `depth` dimensions, or of all, cannot be unrolled."""
    if isinstance(type, VectorType) and any(depth is None or dim < depth for dim in type.scalable):
        raise Decline("a scalable dimension cannot be unrolled")

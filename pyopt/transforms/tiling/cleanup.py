"""The canonical patterns that matter after tiling."""

from pyopt.dialects import affine, canonical_patterns, linalg, memref, scf, tensor
from pyopt.rewrite import Pattern

_KINDS = (
    affine.Apply | affine.For | affine.Min | affine.Max | memref.SubView | memref.View
    | scf.For | scf.Parallel | tensor.Cast | tensor.Empty | tensor.ExtractSlice
    | tensor.InsertSlice | tensor.Pad | linalg.StructuredOp
)  # fmt: skip


def patterns() -> list[Pattern]:
    by_benefit = sorted(canonical_patterns(), key=lambda each: -each.benefit)
    return [each.narrowed(_KINDS) for each in by_benefit]

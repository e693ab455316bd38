"""The canonical patterns that matter after tiling."""

from pyopt.dialects import affine, canonical_patterns, linalg, memref, scf, tensor
from pyopt.dialects.linalg.canonicalize import fills, relayouts
from pyopt.rewrite import Pattern

_KINDS = (
    affine.Apply | affine.For | affine.Min | affine.Max | memref.SubView | memref.View
    | scf.For | scf.Parallel | tensor.Cast | tensor.Empty | tensor.ExtractSlice
    | tensor.InsertSlice | tensor.Pad | linalg.StructuredOp
)  # fmt: skip


def patterns() -> list[Pattern]:
    by_benefit = sorted(canonical_patterns(), key=lambda each: -each.benefit)
    whole = {*fills.patterns, relayouts.relayout_of_casts}  # they match the users of linalg ops
    return [each if each in whole else each.narrowed(_KINDS) for each in by_benefit]

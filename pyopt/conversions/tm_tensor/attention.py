"""Attention as two products around a softmax, which `--optimize-for-cpu` runs by blocks of rows."""

import math

from pyopt.builders import New, Scalar, Shaped, generic, loops
from pyopt.dialects import tm_tensor
from pyopt.ir.types import f32, f64, i1
from pyopt.rewrite import Replacement, Rewriter, pattern


@pattern
def lower_attention(op: tm_tensor.Attention, rewriter: Rewriter) -> Replacement:
    """attention %q, %k, %v -> (e @ v) / max(sum(e), 1), where e = exp(s - max(s)) and s = q @ k^T

    A row's greatest power is 1, unless the whole row is hidden. Its maximum is then the lowest
    finite number, so that its powers are zeros, and so is its result.
    """
    query, key, value, *masks = (Shaped(rewriter, each) for each in op.inputs)
    dest = Shaped(rewriter, op.dests[0])
    wide = f64 if query.element is f64 else f32
    *row, column, inner = loops(len(query.shape) + 1)
    batch, cell = row[:-1], (*row, column)

    def add_product(x: Scalar, y: Scalar, total: Scalar) -> Scalar:
        return total + x.cast(wide) * y.cast(wide)

    def masked(score: Scalar, mask: Scalar) -> Scalar:
        bias = mask.select(score.like(0), -math.inf) if mask.type is i1 else mask.cast(wide)
        return score + bias

    if op.scale:
        scale = Scalar.constant(rewriter, op.scale.value, wide)
    else:
        depth = rewriter.as_value(query.size(len(row)))
        scale = 1 / Scalar(rewriter, depth).cast(wide).max(1).sqrt()
    factors = [query[*row, inner], key[*batch, column, inner]]
    scores = generic(factors, New(wide, 0)[cell], add_product)
    scores = generic([scores[cell]], New()[cell], lambda score: score * scale)
    for mask in masks:
        scores = generic([scores[cell], mask[cell]], New()[cell], masked)
    peaks = generic([scores[cell]], New(wide, -float(wide.format.largest))[*row], Scalar.max)
    powers = generic([scores[cell], peaks[*row]], New()[cell], lambda x, peak: (x - peak).exp())
    sums = generic([powers[cell]], New(wide, 0)[*row], lambda x, total: x + total)
    factors = [powers[*row, inner], value[*batch, inner, column]]
    mixed = generic(factors, New(wide, 0)[cell], add_product)
    result = generic(
        [mixed[cell], sums[*row]], dest[cell], lambda x, sum, _: (x / sum.max(1)).cast(dest.element)
    )
    return result.value

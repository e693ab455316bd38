"""Operators that torch-mlir lacks, or lowers to slow code, in terms of simpler ones."""

import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from pyopt.frontends.pytorch.importing import default_decompositions

aten = torch.ops.aten
_MASK_OF_PADDING = 1  # the `mask_type` of one that has a row for each item of the batch


def decompositions() -> dict[Any, Callable[..., Any]]:
    return {
        **default_decompositions(),
        aten._native_multi_head_attention.default: _multi_head_attention,
        aten._safe_softmax.default: _safe_softmax,
        aten._transformer_encoder_layer_fwd.default: _encoder_layer,
        aten.sort.stable: _stable_sort,
    }


def _stable_sort(x: Tensor, *, stable: bool, dim: int = -1, descending: bool = False) -> Any:
    """pyopt's is stable anyway."""
    return aten.sort.default(x, dim, descending)


def _safe_softmax(scores: Tensor, dim: int, dtype: torch.dtype | None = None) -> Tensor:
    """An attention's, in which a hidden row gives zeros. This needs no search for such rows."""
    scores = scores.to(dtype or scores.dtype)
    peaks = scores.amax(dim, keepdim=True).clamp(min=torch.finfo(scores.dtype).min)
    powers = (scores - peaks).exp()
    return powers / powers.sum(dim, keepdim=True).clamp(min=1)


def _multi_head_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    width: int,
    heads: int,
    in_weight: Tensor,
    in_bias: Tensor,
    out_weight: Tensor,
    out_bias: Tensor,
    mask: Tensor | None = None,
    need_weights: bool = True,
    average_weights: bool = True,
    mask_type: int | None = None,
) -> tuple[Tensor, Tensor]:
    """What `nn.MultiheadAttention` calls in inference."""
    parts = zip((query, key, value), in_weight.chunk(3), in_bias.chunk(3), strict=True)
    projected = (functional.linear(*part) for part in parts)
    q, k, v = (each.unflatten(-1, (heads, -1)).transpose(1, 2) for each in projected)
    scores = q @ k.mT / math.sqrt(width // heads)
    if mask is not None:
        is_hidden = mask[:, None, None] if mask_type == _MASK_OF_PADDING else mask
        scores = scores.masked_fill(is_hidden.bool(), -math.inf)
    weights = scores.softmax(-1)
    result = functional.linear((weights @ v).transpose(1, 2).flatten(2), out_weight, out_bias)
    if not need_weights:
        return result, query.new_empty(0)
    return result, weights.mean(1) if average_weights else weights


def _encoder_layer(x: Tensor, width: int, heads: int, *rest: Any) -> Tensor:
    """What `nn.TransformerEncoderLayer` calls in inference."""
    projections, (uses_gelu, norms_first, epsilon) = rest[:4], rest[4:7]
    norms, dense, masking = (rest[7:9], rest[9:11]), (rest[11:13], rest[13:15]), rest[15:]
    mask, mask_type = (*masking, None, None)[:2]

    def attend(x: Tensor) -> Tensor:
        arguments: list[Any] = [x, x, x, width, heads, *projections, mask, False, False, mask_type]
        return _multi_head_attention(*arguments)[0]

    def feed_forward(x: Tensor) -> Tensor:
        activation = functional.gelu if uses_gelu else functional.relu
        return functional.linear(activation(functional.linear(x, *dense[0])), *dense[1])

    for block, norm in zip((attend, feed_forward), norms, strict=True):
        if norms_first:
            x = x + block(functional.layer_norm(x, [width], *norm, epsilon))
        else:
            x = functional.layer_norm(x + block(x), [width], *norm, epsilon)
    return x

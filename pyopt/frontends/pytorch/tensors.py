"""PyTorch's tensors as NumPy's arrays and back, in the same memory."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
import torch
from torch import Tensor

from pyopt.runtime.dtypes import Data


class _Memory:
    """The bytes from a tensor's first element to its last, for an array that keeps it alive.

    `Tensor.numpy` would refuse bfloat16, and forbid the caller ever to resize the tensor.
    """

    def __init__(self, tensor: Tensor) -> None:
        self.tensor, count = tensor, tensor.numel()
        if count and not tensor.is_contiguous():
            dims = zip(tensor.shape, tensor.stride(), strict=True)
            count = 1 + sum((size - 1) * stride for size, stride in dims)
        data, shape = (tensor.data_ptr(), False), (count * tensor.itemsize,)
        self.__array_interface__ = {"version": 3, "typestr": "|u1", "data": data, "shape": shape}


def memory_of(tensor: Tensor) -> Data:
    return np.asarray(_Memory(tensor))


def as_array(tensor: Tensor, dtype: np.dtype[Any]) -> Data:
    """It is a copy only if the tensor is not in row-major order."""
    plain = tensor.resolve_conj().resolve_neg().contiguous()
    return memory_of(plain).view(dtype).reshape(tensor.shape)


class Layout(NamedTuple):
    """PyTorch counts on a result's dimensions lying in memory as its own operators leave them."""

    dtype: torch.dtype
    order: Sequence[int] | None  # None for row-major

    @classmethod
    def of(cls, example: Tensor) -> Self:
        return cls(example.dtype, None if example.is_contiguous() else example.dim_order())

    def tensor(self, array: Data) -> Tensor:
        plain = array if array.dtype.isbuiltin == 1 else array.view(f"u{array.itemsize}")
        tensor = torch.from_numpy(plain).view(self.dtype)
        if self.order is None:
            return tensor
        return torch.empty_permuted(tensor.shape, self.order, dtype=self.dtype).copy_(tensor)

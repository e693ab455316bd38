"""The bufferization dialect: the border between tensors and memrefs, and who frees what."""

from pyopt.dialects.bufferization import hints  # noqa: F401 - importing it registers its checks
from pyopt.dialects.bufferization.ops import (
    AllocTensor,
    MaterializeInDestination,
    ToBuffer,
    ToTensor,
)
from pyopt.dialects.bufferization.ownership import Clone, Dealloc, DeallocTensor

__all__ = [
    "AllocTensor",
    "Clone",
    "Dealloc",
    "DeallocTensor",
    "MaterializeInDestination",
    "ToBuffer",
    "ToTensor",
]

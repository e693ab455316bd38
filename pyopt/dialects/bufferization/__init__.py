"""The ops of the bufferization dialect that stand at the border between tensors and memrefs."""

from pyopt.dialects.bufferization import hints  # noqa: F401 - importing it registers its checks
from pyopt.dialects.bufferization.ops import (
    AllocTensor,
    MaterializeInDestination,
    ToBuffer,
    ToTensor,
)

__all__ = ["AllocTensor", "MaterializeInDestination", "ToBuffer", "ToTensor"]

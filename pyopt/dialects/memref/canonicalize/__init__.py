"""The folds and canonical patterns of the memref dialect."""

from pyopt.dialects.memref.canonicalize import (
    access,
    allocation,
    metadata,
    reshapes,
    subview,
    views,
)
from pyopt.dialects.shaped import canonicalize as shaped
from pyopt.rewrite import PatternSet

patterns = PatternSet(
    *(
        module.patterns
        for module in (shaped, access, allocation, metadata, reshapes, subview, views)
    )
)

"""Turns an op on tensors or buffers into reads, ops on whole vectors, and writes."""

from pyopt.transforms.linalg.vectorize.options import Options
from pyopt.transforms.linalg.vectorize.rewrite import Vectorizable, vectorize

__all__ = ["Options", "Vectorizable", "vectorize"]

"""The tm_tensor dialect: the ops on tensors that torch-mlir exports where linalg has none."""

from pyopt.dialects.tm_tensor.ops import *

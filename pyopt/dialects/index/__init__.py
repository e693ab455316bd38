"""The index dialect."""

from pyopt.dialects.index.ops import *

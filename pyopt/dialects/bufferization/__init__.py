"""The bufferization dialect: the border between tensors and memrefs, and who frees what."""

from pyopt.dialects.bufferization.hints import *
from pyopt.dialects.bufferization.ops import *
from pyopt.dialects.bufferization.ownership import *

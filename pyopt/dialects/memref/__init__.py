"""The memref dialect: buffers, views of them, and access to their elements."""

from pyopt.dialects.memref.access import *
from pyopt.dialects.memref.allocation import *
from pyopt.dialects.memref.atomics import *
from pyopt.dialects.memref.casts import *
from pyopt.dialects.memref.dma import *
from pyopt.dialects.memref.globals import *
from pyopt.dialects.memref.layout import *
from pyopt.dialects.memref.metadata import *
from pyopt.dialects.memref.reshapes import *
from pyopt.dialects.memref.subview import *
from pyopt.dialects.memref.views import *

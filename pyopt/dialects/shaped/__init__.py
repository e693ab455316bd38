"""What the ops on tensors and on memrefs have in common. This is not a dialect."""

from pyopt.dialects.shaped.access import *
from pyopt.dialects.shaped.casts import *
from pyopt.dialects.shaped.destinations import *
from pyopt.dialects.shaped.grouping import *
from pyopt.dialects.shaped.reshapes import *
from pyopt.dialects.shaped.sizes import *
from pyopt.dialects.shaped.slices import *

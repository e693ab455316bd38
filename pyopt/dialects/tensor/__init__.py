"""The tensor dialect: making, slicing, reshaping and querying immutable arrays."""

from pyopt.dialects.tensor.access import *
from pyopt.dialects.tensor.casts import *
from pyopt.dialects.tensor.creation import *
from pyopt.dialects.tensor.gathering import *
from pyopt.dialects.tensor.generation import *
from pyopt.dialects.tensor.reshapes import *
from pyopt.dialects.tensor.sizes import *
from pyopt.dialects.tensor.slices import *

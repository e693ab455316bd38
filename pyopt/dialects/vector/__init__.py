"""The vector dialect: values of a fixed shape, which lowering maps to a machine's registers."""

from pyopt.dialects.vector.access import *
from pyopt.dialects.vector.common import *
from pyopt.dialects.vector.contraction import *
from pyopt.dialects.vector.creation import *
from pyopt.dialects.vector.masks import *
from pyopt.dialects.vector.memory import *
from pyopt.dialects.vector.printing import *
from pyopt.dialects.vector.products import *
from pyopt.dialects.vector.rearrangements import *
from pyopt.dialects.vector.reductions import *
from pyopt.dialects.vector.slices import *
from pyopt.dialects.vector.transfers import *

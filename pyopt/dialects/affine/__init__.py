"""The affine dialect, and builders that keep its index arithmetic minimal."""

from pyopt.dialects.affine.basis import *
from pyopt.dialects.affine.builders import *
from pyopt.dialects.affine.conditional import *
from pyopt.dialects.affine.dma import *
from pyopt.dialects.affine.loops import *
from pyopt.dialects.affine.maps import *
from pyopt.dialects.affine.memory import *
from pyopt.dialects.affine.parallel import *
from pyopt.dialects.affine.value_map import *
from pyopt.dialects.affine.yields import *

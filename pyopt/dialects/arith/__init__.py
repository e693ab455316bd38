"""The arith dialect: constants, arithmetic, comparisons and casts, on scalars or elementwise."""

from pyopt.dialects.arith.arithmetic import *
from pyopt.dialects.arith.casts import *
from pyopt.dialects.arith.comparisons import *
from pyopt.dialects.arith.constant import *
from pyopt.dialects.arith.families import *
from pyopt.dialects.arith.options import *
from pyopt.dialects.arith.scaling import *

"""The complex dialect: scalars with a real and an imaginary part."""

from pyopt.dialects.complex.arithmetic import *
from pyopt.dialects.complex.ops import *

"""The math dialect: functions of numbers, on scalars or elementwise."""

from pyopt.dialects.math.ops import *

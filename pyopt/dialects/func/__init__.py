"""The func dialect: functions, calls and returns."""

from pyopt.dialects.func.calls import *
from pyopt.dialects.func.function import *
from pyopt.dialects.func.signatures import *

"""The ub dialect: values and places that stand for undefined behaviour."""

from pyopt.dialects.ub.ops import *

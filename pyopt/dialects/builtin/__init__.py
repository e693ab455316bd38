"""The builtin dialect, whose ops belong to no one kind of program."""

from pyopt.dialects.builtin.ops import *

"""The cf dialect: branches between blocks, and assertions."""

from pyopt.dialects.cf.assertion import *
from pyopt.dialects.cf.branches import *

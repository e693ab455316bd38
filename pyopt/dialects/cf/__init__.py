"""The cf dialect: branches between blocks, and assertions."""

from pyopt.dialects.cf.assertion import Assert
from pyopt.dialects.cf.branches import Branch, CondBranch, Switch

__all__ = ["Assert", "Branch", "CondBranch", "Switch"]

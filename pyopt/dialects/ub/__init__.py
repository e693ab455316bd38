"""The ub dialect's poison: a value that stands for an undefined result."""

from pyopt.dialects.ub.ops import POISON, Poison

__all__ = ["POISON", "Poison"]

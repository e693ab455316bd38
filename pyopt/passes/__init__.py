"""Passes, and the manager that runs a pipeline of them."""

from pyopt.passes.base import Pass, option

__all__ = ["Pass", "option"]

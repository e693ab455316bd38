"""Passes, and the manager that runs a pipeline of them."""

from pyopt.passes.base import Pass, Recipe, option
from pyopt.passes.manager import Instrumentation, PassManager, run_pass, run_pipeline
from pyopt.passes.options import make_pass
from pyopt.passes.pipeline import Pipeline, parse_pipeline

__all__ = [
    "Instrumentation",
    "Pass",
    "PassManager",
    "Pipeline",
    "Recipe",
    "make_pass",
    "option",
    "parse_pipeline",
    "run_pass",
    "run_pipeline",
]

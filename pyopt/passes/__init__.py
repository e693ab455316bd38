"""Passes, and the manager that runs a pipeline of them."""

from pyopt.passes.base import Pass as Pass
from pyopt.passes.base import Recipe as Recipe
from pyopt.passes.base import option as option
from pyopt.passes.manager import Instrumentation as Instrumentation
from pyopt.passes.manager import PassManager as PassManager
from pyopt.passes.manager import run_pass as run_pass
from pyopt.passes.manager import run_pipeline as run_pipeline
from pyopt.passes.options import make_pass as make_pass
from pyopt.passes.pipeline import Pipeline as Pipeline
from pyopt.passes.pipeline import parse_pipeline as parse_pipeline

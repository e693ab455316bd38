"""Runs IR on NumPy, and compares what two versions of it compute. It never exits.

Three things are kept apart: a `Fault` of the program, raised at its op; undefined values, which
are tracked element by element; and what the interpreter `CannotRun`.
"""

from pyopt.interpreter.buffers import Buffer
from pyopt.interpreter.comparison import Comparison, Tolerance, compare_functions, compare_modules
from pyopt.interpreter.elementwise import SIGNED, UNSIGNED, kernel
from pyopt.interpreter.functions import run_function
from pyopt.interpreter.machine import Frame, runs, runs_lanewise
from pyopt.interpreter.meanings import Run, meaning
from pyopt.runtime.arrays import Array
from pyopt.runtime.errors import Abort, BadInput, CannotRun, Fault, RunError

__all__ = [
    "SIGNED",
    "UNSIGNED",
    "Abort",
    "Array",
    "BadInput",
    "Buffer",
    "CannotRun",
    "Comparison",
    "Fault",
    "Frame",
    "Run",
    "RunError",
    "Tolerance",
    "compare_functions",
    "compare_modules",
    "kernel",
    "meaning",
    "run_function",
    "runs",
    "runs_lanewise",
]

"""Runs IR on NumPy, and compares what two versions of it compute. It never exits.

Three things are kept apart: a `Fault` of the program, raised at its op; undefined values, which
are tracked element by element; and what the interpreter `CannotRun`.
"""

from pyopt.interpreter.buffers import Buffer as Buffer
from pyopt.interpreter.comparison import Comparison as Comparison
from pyopt.interpreter.comparison import Tolerance as Tolerance
from pyopt.interpreter.comparison import compare_functions as compare_functions
from pyopt.interpreter.comparison import compare_modules as compare_modules
from pyopt.interpreter.elementwise import SIGNED as SIGNED
from pyopt.interpreter.elementwise import UNSIGNED as UNSIGNED
from pyopt.interpreter.elementwise import kernel as kernel
from pyopt.interpreter.functions import run_function as run_function
from pyopt.interpreter.machine import Frame as Frame
from pyopt.interpreter.machine import runs as runs
from pyopt.interpreter.machine import runs_lanewise as runs_lanewise
from pyopt.interpreter.meanings import Run as Run
from pyopt.interpreter.meanings import meaning as meaning
from pyopt.runtime.arrays import Array as Array
from pyopt.runtime.errors import Abort as Abort
from pyopt.runtime.errors import BadInput as BadInput
from pyopt.runtime.errors import CannotRun as CannotRun
from pyopt.runtime.errors import Fault as Fault
from pyopt.runtime.errors import RunError as RunError

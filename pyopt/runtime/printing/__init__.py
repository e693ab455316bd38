"""What a program can call without defining it: the printing and the clocks of mlir-runner.

Interpreted and compiled code call the same routines, and so print the same text.
"""

from pyopt.runtime.printing.console import Console as Console
from pyopt.runtime.printing.console import Transcript as Transcript
from pyopt.runtime.printing.routines import ROUTINES as ROUTINES
from pyopt.runtime.printing.routines import Routine as Routine
from pyopt.runtime.printing.routines import View as View

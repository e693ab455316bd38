"""What a program can call without defining it: the printing and the clocks of mlir-runner.

Interpreted and compiled code call the same routines, and so print the same text.
"""

from pyopt.runtime.printing.console import Console, Transcript
from pyopt.runtime.printing.routines import ROUTINES, Routine, View

__all__ = ["ROUTINES", "Console", "Routine", "Transcript", "View"]

"""What a program can call without defining it: the printing and the clocks of mlir-runner.

Interpreted and compiled code call the same routines, and so print the same text.
"""

from pyopt.interpreter.runtime.console import Console, Transcript
from pyopt.interpreter.runtime.routines import ROUTINES, Routine, View

__all__ = ["ROUTINES", "Console", "Routine", "Transcript", "View"]

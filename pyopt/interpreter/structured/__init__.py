"""Runs a loop nest that is given by indexing maps and a body, as that of a linalg op is.

The meaning is that of plain loops in lexicographic order. Wherever the same values come of it,
many iterations run at once: each scalar of the body is then an array with an axis for each loop,
which has size 1 on the loops that the scalar does not depend on.
"""

from pyopt.interpreter.structured.execution import run_nest as run_nest
from pyopt.interpreter.structured.nest import Indexed as Indexed
from pyopt.interpreter.structured.nest import Nest as Nest
from pyopt.interpreter.structured.nest import loop_extents as loop_extents

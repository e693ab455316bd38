"""The omp dialect, as far as parallel loops need it: teams of threads, and their loops."""

from pyopt.dialects.omp.constructs import *
from pyopt.dialects.omp.loops import *
from pyopt.dialects.omp.reductions import *

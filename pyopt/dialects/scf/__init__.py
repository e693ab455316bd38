"""The scf dialect: loops and conditionals whose bodies are regions."""

from pyopt.dialects.scf.conditionals import *
from pyopt.dialects.scf.forall import *
from pyopt.dialects.scf.loops import *
from pyopt.dialects.scf.parallel import *
from pyopt.dialects.scf.yields import *

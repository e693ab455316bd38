"""The linalg dialect: loop nests over tensors and memrefs, each as a single op."""

from pyopt.dialects.linalg.contractions import *
from pyopt.dialects.linalg.convolutions import *
from pyopt.dialects.linalg.formula import *
from pyopt.dialects.linalg.generic import *
from pyopt.dialects.linalg.map_reduce import *
from pyopt.dialects.linalg.named import *
from pyopt.dialects.linalg.pointwise import *
from pyopt.dialects.linalg.poolings import *
from pyopt.dialects.linalg.rearrangements import *
from pyopt.dialects.linalg.relayout import *
from pyopt.dialects.linalg.softmax import *
from pyopt.dialects.linalg.structured import *
from pyopt.dialects.linalg.windows import *
from pyopt.dialects.linalg.winograd import *

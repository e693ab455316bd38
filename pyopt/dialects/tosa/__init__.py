"""The tosa dialect: the operators of neural networks, on whole tensors."""

from pyopt.dialects.tosa.checks import *
from pyopt.dialects.tosa.constants import *
from pyopt.dialects.tosa.control import *
from pyopt.dialects.tosa.elementwise import *
from pyopt.dialects.tosa.families import *
from pyopt.dialects.tosa.layout import *
from pyopt.dialects.tosa.quantization import *
from pyopt.dialects.tosa.reductions import *
from pyopt.dialects.tosa.shapes import *
from pyopt.dialects.tosa.types import *
from pyopt.dialects.tosa.windows import *

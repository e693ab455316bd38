"""Which iterations of affine loops touch the same element. Nothing else uses isl.

Whatever is not affine is taken to be anything, so a dependence may be false, but none is missed.
"""

from pyopt.analysis.dependences.ordering import Dependence as Dependence
from pyopt.analysis.dependences.ordering import Dependences as Dependences
from pyopt.analysis.dependences.ordering import Order as Order
from pyopt.analysis.dependences.relations import Term as Term
from pyopt.analysis.dependences.slices import Slice as Slice

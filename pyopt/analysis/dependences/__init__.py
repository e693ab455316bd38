"""Which iterations of affine loops touch the same element. Nothing else uses isl.

Whatever is not affine is taken to be anything, so a dependence may be false, but none is missed.
"""

from pyopt.analysis.dependences.ordering import Dependence, Dependences, Order
from pyopt.analysis.dependences.relations import Term
from pyopt.analysis.dependences.slices import Slice

__all__ = ["Dependence", "Dependences", "Order", "Slice", "Term"]

"""Ops that lower an `scf.forall` on buffers."""

from pyopt.dialects.transform.base import FunctionalForm
from pyopt.dialects.transform.types import HANDLE
from pyopt.ir.fields import Results


class ForallLowering(FunctionalForm):
    consumes = (0,)

    transformed = Results(HANDLE)


class ForallToFor(ForallLowering, name="transform.loop.forall_to_for"):
    """Turns an `scf.forall` into a nest of `scf.for` loops, and gives a handle to each."""


class ForallToParallel(ForallLowering, name="transform.loop.forall_to_parallel"):
    """Turns an `scf.forall` into an `scf.parallel`."""

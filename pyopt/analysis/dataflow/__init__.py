"""Sparse dataflow analysis: a fact for each value, found by iterating to a fixed point."""

from pyopt.analysis.dataflow.constants import ConstantPropagation as ConstantPropagation
from pyopt.analysis.dataflow.forward import ForwardAnalysis as ForwardAnalysis
from pyopt.analysis.dataflow.liveness import Liveness as Liveness
from pyopt.analysis.dataflow.solver import Solver as Solver

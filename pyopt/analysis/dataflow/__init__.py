"""Sparse dataflow analysis: a fact for each value, found by iterating to a fixed point."""

from pyopt.analysis.dataflow.constants import ConstantPropagation
from pyopt.analysis.dataflow.forward import ForwardAnalysis
from pyopt.analysis.dataflow.liveness import Liveness
from pyopt.analysis.dataflow.solver import Solver

__all__ = ["ConstantPropagation", "ForwardAnalysis", "Liveness", "Solver"]

"""The part of the complex dialect that linalg's ops need."""

from pyopt.dialects.complex.ops import Add, Constant, Create, Div, Im, Mul, Neg, Part, Re, Sub

__all__ = ["Add", "Constant", "Create", "Div", "Im", "Mul", "Neg", "Part", "Re", "Sub"]

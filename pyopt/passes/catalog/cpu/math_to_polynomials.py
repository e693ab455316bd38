from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_once
from pyopt.transforms.math import polynomials


class MathToPolynomials(Pass, name="math-to-polynomials"):
    """Compute `exp`, `erf`, `tanh` and `log` of f32 by polynomials, within 4 ulp."""

    def run(self, root: Operation) -> None:
        apply_once(root, polynomials.patterns)

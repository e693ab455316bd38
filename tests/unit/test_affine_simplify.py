"""Simplifying an affine expression keeps its value."""

from hypothesis import given, settings
from hypothesis import strategies as st

from pyopt.ir.affine import Constant, Dim, Symbol
from pyopt.ir.affine.expr import combine
from pyopt.ir.affine.ranges import simplify_by_ranges
from pyopt.ir.affine.simplify import simplify

symbols = st.builds(Symbol, st.integers(0, 1))
leaves = st.builds(Dim, st.integers(0, 1)) | symbols | st.builds(Constant, st.integers(-9, 9))
factors = st.builds(Constant, st.integers(1, 8)) | symbols
scalings = st.sampled_from(["*", "floordiv", "ceildiv", "mod"])
expressions = st.recursive(
    leaves,
    lambda inner: (
        st.builds(combine, st.just("+"), inner, inner | inner.map(lambda expr: -expr))
        | st.builds(combine, scalings, inner, factors)
    ),
    max_leaves=8,
)


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(expressions, st.tuples(*[st.integers(-30, 30)] * 2), st.tuples(*[st.integers(1, 7)] * 2))
def test_value_is_kept(expr, dims, symbols):
    assert simplify(expr).evaluate(dims, symbols) == expr.evaluate(dims, symbols)
    assert simplify_by_ranges(expr).evaluate(dims, symbols) == expr.evaluate(dims, symbols)


def test_terms_cancel_and_are_ordered():
    d0, d1, s0 = Dim(0), Dim(1), Symbol(0)
    assert str(simplify(s0 + d1 * 2 + (d0 * 4 + 2) // 2 - d1)) == "d0 * 2 + d1 + s0 + 1"

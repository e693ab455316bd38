"""The formulas of --expand-for-llvm give what the ops themselves give in the interpreter."""

import numpy as np
import pytest

import pyopt
from pyopt.conversions.expansions import complex_numbers, real_functions
from pyopt.rewrite import convert

NUMBERS = [1.5 - 2j, -0.25 + 0.125j, -3 + 0.5j, 1e-9 + 1e-9j, 2 + 0j]
COMPLEX = "complex<f64>"
UNARY = "neg conj sign exp log sqrt rsqrt sin cos tan tanh abs angle"


def both_ways(body, types, result):
    """Functions that run `%r = body` on %a and %b, as it is and once expanded."""
    parameters = ", ".join(f"%{name}: {type}" for name, type in zip("ab", types, strict=False))
    text = f"func.func @main({parameters}) -> {result} {{ %r = {body}\n return %r : {result} }}"
    original, expanded = pyopt.parse(text), pyopt.parse(text)
    convert(expanded, complex_numbers.for_llvm() if "complex." in body else real_functions.patterns)
    assert body.split()[0] + " " not in str(expanded)
    return [
        lambda *inputs, m=module: pyopt.run_function(m, None, *inputs)[0]
        for module in (original, expanded)
    ]


def check(body, types, result, cases):
    original, expanded = both_ways(body, types, result)
    for inputs in cases:
        np.testing.assert_allclose(expanded(*inputs), original(*inputs), 1e-12, err_msg=str(inputs))


@pytest.mark.parametrize("name", UNARY.split())
def test_complex_functions(name):
    result = "f64" if name in ("abs", "angle") else COMPLEX
    check(f"complex.{name} %a : {COMPLEX}", [COMPLEX], result, [[z] for z in NUMBERS])


@pytest.mark.parametrize("name", ["expm1", "log1p"])
def test_complex_functions_keep_their_digits_near_zero(name):
    body = f"complex.{name} %a : {COMPLEX}"
    check(body, [COMPLEX], COMPLEX, [[z] for z in NUMBERS if abs(z) > 0.1])
    np.testing.assert_allclose(
        both_ways(body, [COMPLEX], COMPLEX)[1](1e-20 + 1e-20j), 1e-20 + 1e-20j
    )


@pytest.mark.parametrize("name", ["div", "pow", "atan2", "eq", "neq"])
def test_complex_pairs(name):
    pairs = [(a, b) for a in NUMBERS for b in NUMBERS[:3] if name != "atan2" or abs(a) > 0.1]
    check(
        f"complex.{name} %a, %b : {COMPLEX}",
        [COMPLEX] * 2,
        "i1" if "eq" in name else COMPLEX,
        pairs,
    )


def test_no_early_overflow():
    huge = 1e200 + 1e200j
    assert both_ways(f"complex.div %a, %b : {COMPLEX}", [COMPLEX] * 2, COMPLEX)[1](huge, huge) == 1
    check(f"complex.abs %a : {COMPLEX}", [COMPLEX], "f64", [[huge], [0j]])


@pytest.mark.parametrize(
    ("pair", "whole", "bits"),
    [
        ("complex<f32>", "i64", -0x40800000_00000000 + 0x40000000),
        ("complex<f32>", "f64", -(2.0**-7) * (1 + 2.0**-22)),
        ("complex<f64>", "i128", (-0x40100000_00000000 << 64) + 0x40000000_00000000),
    ],
)
def test_bitcasts(pair, whole, bits):
    for to_bits in both_ways(f"complex.bitcast %a : {pair} to {whole}", [pair], whole):
        assert to_bits(2 - 1j) == bits
    for back in both_ways(f"complex.bitcast %a : {whole} to {pair}", [whole], pair):
        assert back(bits) == 2 - 1j


def test_powers():
    pairs = [(x, n) for x in (-3, -1, 1, 2) for n in (-3, -2, 0, 1, 5, 9)]
    check("math.ipowi %a, %b : i8", ["i8"] * 2, "i8", pairs)
    check("math.fpowi %a, %b : f64, i64", ["f64", "i64"], "f64", [(float(x), n) for x, n in pairs])


def test_classes_and_clamps():
    cases = [[x] for x in (0.0, 1e-40, 2.0**-126, -1.0, np.inf, -np.inf, np.nan)]
    for name in "isinf", "isnormal":
        check(f"math.{name} %a : f32", ["f32"], "i1", cases)
    check("math.clampf %a to [%b, %b] : f32", ["f32"] * 2, "f32", [(0.0, 1.0), (2.0, 1.0)])

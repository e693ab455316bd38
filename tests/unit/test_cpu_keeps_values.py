"""--optimize-for-cpu on odd sizes, static and dynamic, in the interpreter and as machine code."""

import re
from pathlib import Path

import numpy as np
import pytest
from structured_programs import SHAPE, Program, function, generic, rewritten, shape_of

import pyopt

MODELS = Path(__file__).parents[2] / "examples" / "models"
PRODUCT = "%p = arith.mulf %x0, %x1 : f32\n%y = arith.addf %p, %x2 : f32"


def named(name, a, b, out, attributes=""):
    body = f"%r = linalg.{name} {attributes} ins(%a, %b : {a}, {b}) outs(%c : {out}) -> {out}"
    return Program(f"%a: {a}, %b: {b}, %c: {out}", body, out, "")


def windows(strides, dilations=1):
    return (
        f"{{strides = dense<{strides}> : vector<2xi64>, "
        f"dilations = dense<{dilations}> : vector<2xi64>}}"
    )


CONTRACTIONS = {
    "odd": named("matmul", "<7x5>", "<5x19>", "<7x19>"),
    "even": named("matmul", "<4x3>", "<3x16>", "<4x16>"),
    "one element": named("matmul", "<1x1>", "<1x1>", "<1x1>"),
    "batch": named("batch_matmul", "<2x3x4>", "<2x4x9>", "<2x3x9>"),
    "transposed": Program(
        "%a: <5x3>, %b: <9x5>, %c: <9x3>",
        generic(["k, i", "j, k", "j, i"], "ppr", "%a, %b : <5x3>, <9x5>", "%c : <9x3>", PRODUCT),
        "<9x3>",
        "",
    ),
    "nhwc": named("conv_2d_nhwc_hwcf", "<2x6x5x2>", "<2x3x2x5>", "<2x3x2x5>", windows(2)),
    "nchw": named("conv_2d_nchw_fchw", "<1x2x5x6>", "<3x2x2x2>", "<1x3x3x4>", windows(1, 2)),
}


@pytest.mark.parametrize("dynamic", [False, True], ids=["static", "dynamic"])
@pytest.mark.parametrize("name", CONTRACTIONS)
def test_contractions(name, dynamic):
    program = CONTRACTIONS[name]
    text = function(program, dynamic)
    fast = rewritten(program, text, "optimize-for-cpu", "vector-bits=128 registers=8")
    assert "vector.outerproduct" in fast
    random = np.random.default_rng(1)
    shapes = map(shape_of, re.findall(SHAPE, program.arguments))
    inputs = [random.integers(-9, 9, shape).astype("f4") for shape in shapes]
    [expected] = pyopt.run_function(pyopt.parse(text), "main", *inputs)
    np.testing.assert_array_equal(pyopt.compile(pyopt.parse(fast)).main(*inputs), expected)


def test_pooling():
    program = named("pooling_nchw_max", "<1x2x7x5>", "<3x3>", "<1x2x3x2>", windows(2))
    assert "pooling" not in rewritten(program, function(program, False), "optimize-for-cpu")


def optimized(text):
    module = pyopt.parse(text)
    pyopt.run_pass(module, "optimize-for-cpu")
    return pyopt.compile(module)


def test_sizes_that_take_several_blocks_or_none():
    multiply = optimized(function(CONTRACTIONS["odd"], dynamic=True)).main
    random = np.random.default_rng(0)
    for m, k, n in (13, 801, 403), (1, 385, 1), (0, 3, 3), (3, 0, 3), (3, 3, 0):
        a, b, c = (random.integers(-9, 9, size).astype("f4") for size in ((m, k), (k, n), (m, n)))
        np.testing.assert_array_equal(multiply(a, b, c), c + a @ b)


def test_a_network_gives_pytorchs_answer():
    compiled = optimized((MODELS / "small-resnet.mlir").read_text())
    image, expected = (np.load(MODELS / f"small-resnet.{x}.npy") for x in ("input", "expected"))
    np.testing.assert_allclose(compiled.main(image), expected, rtol=1e-3, atol=1e-4)

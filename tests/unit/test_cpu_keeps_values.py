"""--optimize-for-cpu as machine code: odd and dynamic sizes, narrow types, and three targets."""

import math
from pathlib import Path
from random import Random

import ml_dtypes
import numpy as np
import pytest
from programs import generate, seeds
from trials import Trial

import pyopt
from pyopt.cpu.code.plan import Work, best_tile
from pyopt.runtime.target import AVX2, AVX512, NEON

MODELS = Path(__file__).parents[2] / "examples" / "models"
TARGETS = {
    "AVX2": "vector-bits=256 registers=16",
    "AVX-512": "vector-bits=512 registers=32",
    "NEON": "vector-bits=128 registers=32",
    "tiny cache": "vector-bits=128 registers=8 cache-kb=1",
}
LAYERS = """elementwise reduction matmul convolution window_op transpose broadcast expand collapse
    pad extract_slice concat cast convert linear normalization attention batch_normalization
    constant_operand odd_read window_of_loops""".split()  # noqa: SIM905
SIZES = 1, 2, 3, 4, 6, 9, 16, 19, 35


def optimized(text, options=""):
    module = pyopt.parse(text)
    pyopt.run_pass(module, "optimize-for-cpu", options)
    return pyopt.compile(module).main


@pytest.mark.parametrize("seed", seeds(24))
def test_random_graphs(seed):
    program = generate(seed, " ".join(Random(seed).choices(LAYERS, k=4)), alone=True, sizes=SIZES)
    target = list(TARGETS.values())[seed % len(TARGETS)]
    Trial(program).then(f"optimize-for-cpu={target}").run_natively()


def matmul(source, result):
    a, c = f"tensor<?x?x{source}>", f"tensor<?x?x{result}>"
    return f"""func.func @main(%a: {a}, %b: {a}, %c: {c}) -> {c} {{
      %r = linalg.matmul ins(%a, %b : {a}, {a}) outs(%c : {c}) -> {c}
      return %r : {c}
    }}"""


@pytest.mark.parametrize("target", TARGETS)
def test_sizes_that_take_several_blocks_or_none(target):
    multiply, random = optimized(matmul("f32", "f32"), TARGETS[target]), np.random.default_rng(0)
    for m, k, n in (13, 801, 403), (1, 385, 1), (0, 3, 3), (3, 0, 3), (3, 3, 0):
        a, b, c = (random.integers(-9, 9, size).astype("f4") for size in ((m, k), (k, n), (m, n)))
        np.testing.assert_array_equal(multiply(a, b, c), c + a @ b)
    with pytest.raises(pyopt.Fault):
        multiply(np.ones((2, 3), "f4"), np.ones((4, 2), "f4"), np.ones((2, 2), "f4"))


@pytest.mark.parametrize(
    ("source", "result"), [("f16", "f32"), ("f16", "f16"), ("bf16", "f32"), ("i8", "i32")]
)
def test_narrow_products(source, result):
    dtypes = {"f16": "f2", "f32": "f4", "bf16": ml_dtypes.bfloat16, "i8": "i1", "i32": "i4"}
    module = pyopt.parse(matmul(source, result))
    pyopt.run_pass(module, "optimize-for-cpu")
    assert "vector.outerproduct" in str(module)
    a, b, c = (np.random.default_rng(0).integers(-5, 5, s) for s in ((7, 30), (30, 70), (7, 70)))
    inputs = a.astype(dtypes[source]), b.astype(dtypes[source]), c.astype(dtypes[result])
    np.testing.assert_array_equal(pyopt.compile(module).main(*inputs), c + a @ b)


@pytest.mark.parametrize(("target", "tile"), [(AVX2, (6, 2)), (AVX512, (6, 4)), (NEON, (6, 4))])
def test_a_large_product_fills_the_registers(target, tile):
    assert best_tile(Work(rows=1200, vectors=64, depth=512, is_product=True), 8, target) == tile


ATTENTION = """
func.func @main(%q: tensor<2x50x8xf32>, %k: tensor<2x8x37xf32>, %mask: tensor<2x50x37xf32>,
                %v: tensor<2x37x8xf32>) -> tensor<2x50x8xf32> {
  %zero = arith.constant dense<0.0> : tensor<2x50x8xf32>
  %s = linalg.batch_matmul ins(%q, %k : tensor<2x50x8xf32>, tensor<2x8x37xf32>)
    outs(%mask : tensor<2x50x37xf32>) -> tensor<2x50x37xf32>
  %room = tensor.empty() : tensor<2x50x37xf32>
  %p = linalg.softmax dimension(2) ins(%s : tensor<2x50x37xf32>)
    outs(%room : tensor<2x50x37xf32>) -> tensor<2x50x37xf32>
  %r = linalg.batch_matmul ins(%p, %v : tensor<2x50x37xf32>, tensor<2x37x8xf32>)
    outs(%zero : tensor<2x50x8xf32>) -> tensor<2x50x8xf32>
  return %r : tensor<2x50x8xf32>
}"""


@pytest.mark.parametrize("target", TARGETS)
def test_attention_gives_what_softmax_gives_for_a_masked_row(target):
    random, shapes = np.random.default_rng(0), [(2, 50, 8), (2, 8, 37), (2, 50, 37), (2, 37, 8)]
    q, k, mask, v = (random.normal(size=shape).astype("f4") for shape in shapes)
    mask[0, 3], mask[1, 49, 5:] = -np.inf, -np.inf
    [expected] = pyopt.run_function(pyopt.parse(ATTENTION), "main", q, k, mask, v)
    assert np.isnan(expected[0, 3]).all()
    found = optimized(ATTENTION, TARGETS[target])(q, k, mask, v)
    np.testing.assert_allclose(found, expected, atol=1e-5)


@pytest.mark.parametrize("name", ["exp", "erf", "tanh", "log"])
def test_polynomials_are_within_4_ulp(name):
    """On every 1999th float, and densely around the places where a formula changes."""
    function = optimized(f"""func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {{
      %y = math.{name} %x : tensor<?xf32>
      return %y : tensor<?xf32>
    }}""")
    seams = np.array([0, 2**-126, 0.5**0.5, 1, 4, 10, 87.33, 88.7228, 103.97, np.inf], "f4")
    near = (seams.view("u4")[:, None] + np.arange(-3000, 3000)).astype("u4").ravel()
    bits = np.concatenate([np.arange(0, 1 << 32, 1999).astype("u4"), near, near ^ 1 << 31])
    with np.errstate(all="ignore"):
        x = bits.view("f4")
        if name == "erf":  # NumPy lacks it, so spare Python the numbers that need no call
            true = np.where(abs(x) < 1e-6, x.astype("f8") * 2 / math.sqrt(math.pi), np.sign(x))
            middle = (abs(x) >= 1e-6) & (abs(x) < 6)
            true[middle] = list(map(math.erf, x[middle].tolist()))
        else:
            true = getattr(np, name)(x.astype("f8"))
        found, rounded = function(x), true.astype("f4")
        is_special = ~np.isfinite(rounded) | (x == 0) | np.isinf(x)
        ulp = np.spacing(np.minimum(np.nextafter(abs(rounded), 0), np.float32(3e38)))
        errors = (abs(found - true) / ulp)[~is_special]
    np.testing.assert_array_equal(found[is_special], rounded[is_special])
    assert (np.signbit(found) == np.signbit(rounded))[~np.isnan(rounded)].all()
    assert errors.max() <= 4


@pytest.mark.parametrize("target", ["AVX2", "AVX-512", "NEON"])
def test_a_network_gives_pytorchs_answer(target):
    network = optimized((MODELS / "small-resnet.mlir").read_text(), TARGETS[target])
    image, expected = (np.load(MODELS / f"small-resnet.{x}.npy") for x in ("input", "expected"))
    np.testing.assert_allclose(network(image), expected, rtol=1e-3, atol=1e-4)

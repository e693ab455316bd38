"""The interpreter as a library."""

from pathlib import Path
from random import Random

import ml_dtypes
import numpy as np
import pytest
from programs import generate, parse, seeds

from pyopt.interpreter import BadInput, CannotRun, Fault, compare_modules, run_function, versions
from pyopt.interpreter.structured import nest, plans
from pyopt.interpreter.versions import inserted
from pyopt.passes import run_pass
from pyopt.runtime.arrays import Array, Draft

MODELS = Path(__file__).parents[2] / "examples" / "models"
OPTIMIZE = ["convert-conv2d-to-img2col", "linalg-fuse-elementwise-ops", "canonicalize", "cse"]


def function(arguments, result, *lines):
    body = "\n".join(lines)
    return parse(f"func.func @f({arguments}) -> {result} {{\n{body}\nreturn %r : {result}\n}}")


@pytest.mark.parametrize("network", ["small-resnet", "small-vit"])
def test_networks_match_pytorch_after_each_pass(network):
    module = parse((MODELS / f"{network}.mlir").read_text())
    image, expected = (np.load(MODELS / f"{network}.{part}.npy") for part in ("input", "expected"))
    for name in [None, *OPTIMIZE]:
        if name:
            run_pass(module, name)
        (result,) = run_function(module, None, image)
        np.testing.assert_allclose(result, expected, rtol=1e-3, atol=1e-4, err_msg=f"after {name}")


def structured_program(seed):
    kinds = ["elementwise", "odd_read", "odd_write", "reduction", "matmul", "convolution", "pad"]
    return generate(seed, " ".join(Random(seed).choices(kinds, k=2)), alone=True)


@pytest.mark.parametrize("way", ["small tiles", "plain loops"])
def test_every_way_to_run_a_nest_gives_the_same_values(way, monkeypatch):
    for seed in seeds(40):
        text, inputs = structured_program(seed)
        module = parse(text)
        expected = run_function(module, "main", *inputs)
        with monkeypatch.context() as patch:
            if way == "small tiles":
                patch.setattr(nest, "TILE_ELEMENTS", 11)
            else:
                patch.setattr(plans, "_dependences", lambda nest: None)
            results = run_function(module, "main", *inputs)
        for result, wanted in zip(results, expected, strict=True):
            np.testing.assert_allclose(result, wanted, rtol=1e-5, err_msg=f"seed {seed}")


def test_sizes_that_fit_are_found():
    texts = [structured_program(seed).text for seed in range(40)]
    modules = [parse(text) for text in texts if "?" in text.partition("\n")[0]]
    verdicts = [compare_modules(each, each, trials=1)["main"].verdict for each in modules]
    assert verdicts.count("same") >= 0.7 * len(verdicts)
    assert "different" not in verdicts


def test_a_large_contraction_is_a_product_of_matrices():
    module = function(
        "%a: tensor<?x?xi8>, %b: tensor<?x?xi8>, %c: tensor<?x?xi32>",
        "tensor<?x?xi32>",
        "%r = linalg.matmul ins(%a, %b : tensor<?x?xi8>, tensor<?x?xi8>)",
        "    outs(%c : tensor<?x?xi32>) -> tensor<?x?xi32>",
    )
    a, b = np.random.default_rng(0).integers(-128, 128, (2, 1100, 1100), np.int8)
    (result,) = run_function(module, "f", a, b, np.ones((1100, 1100), np.int32))
    np.testing.assert_array_equal(result, a.astype(float) @ b + 1)


def test_narrow_floats_round_once_and_at_every_step():
    truncate = function("%x: f64", "bf16", "%r = arith.truncf %x : f64 to bf16")
    (result,) = run_function(truncate, "f", 1 + 2**-8 + 2**-40)
    assert result.dtype == ml_dtypes.bfloat16
    assert result == 1 + 2**-7
    dot = function(
        "%x: tensor<300xbf16>, %sum: tensor<bf16>",
        "tensor<bf16>",
        "%r = linalg.dot ins(%x, %x : tensor<300xbf16>, tensor<300xbf16>)",
        "    outs(%sum : tensor<bf16>) -> tensor<bf16>",
    )
    assert run_function(dot, "f", np.ones(300), 0.0) == [256]


def test_memref_arguments_change_in_place_and_undefined_elements_are_masked():
    module = function(
        "%m: memref<2xi32, strided<[3], offset: 1>>, %x: i32",
        "tensor<2xi32>",
        "%c0 = arith.constant 0 : index",
        "memref.store %x, %m[%c0] : memref<2xi32, strided<[3], offset: 1>>",
        "%empty = tensor.empty() : tensor<2xi32>",
        "%r = tensor.insert %x into %empty[%c0] : tensor<2xi32>",
    )
    memory = np.array([1, 2])
    (result,) = run_function(module, "f", memory, 7)
    assert memory.tolist() == [7, 2]
    assert result.tolist() == [7, None]


def test_the_kinds_of_failure_are_apart():
    divide = function("%x: i8", "i8", "%r = arith.divui %x, %x : i8")
    with pytest.raises(Fault, match=r"2:\d+: error: 'arith.divui' op divides by zero"):
        run_function(divide, "f", 0)
    with pytest.raises(CannotRun, match=r"cannot run 'my\.op'"):
        run_function(function("", "i8", '%r = "my.op"() : () -> i8'), "f")
    for arguments in ([], [1.5], [256], [[1]], ["one"], [[1, [2]]]):
        with pytest.raises(BadInput):
            run_function(divide, "f", *arguments)


def test_an_atomic_update_gives_the_old_value():
    module = function(
        "%m: memref<i32>",
        "i32",
        "%r = memref.generic_atomic_rmw %m[] : memref<i32> {",
        "^bb0(%old: i32):",
        "  %new = arith.addi %old, %old : i32",
        "  memref.atomic_yield %new : i32",
        "}",
    )
    memory = np.array(4)
    assert run_function(module, "f", memory) == [4]
    assert memory == 8


@pytest.mark.parametrize(
    ("type", "fitting", "unfitting"),
    [("ui8", [0, 255], [-1, -2]), ("si8", [-128, 127], [0, 128]), ("i8", [-128, 255], [-129, 0])],
)
def test_integers_must_fit_their_type(type, fitting, unfitting):
    module = function(f"%r: tensor<2x{type}>", f"tensor<2x{type}>")
    assert run_function(module, "f", fitting)[0][0] == fitting[0]
    with pytest.raises(BadInput, match="the array has"):
        run_function(module, "f", unfitting)


@pytest.mark.parametrize("operands", ["() : () -> ()", "(%x) : (f32) -> ()"])
def test_an_unknown_terminator_cannot_be_run(operands):
    inner = function("%x: f32", "f32", f'%r = scf.execute_region -> f32 {{ "my.exit"{operands} }}')
    outer = parse(f'func.func @f(%x: f32) -> f32 {{ "my.exit"{operands} }}')
    for module in inner, outer:
        with pytest.raises(CannotRun, match=r"cannot run 'my\.exit'"):
            run_function(module, "f", 1.0)


def test_every_version_of_a_tensor_keeps_its_values():
    random = np.random.default_rng(0)
    made = [(Array(np.zeros(5000, int)), np.zeros(5000, int))]
    for number in range(1, 300):
        array, expected = made[random.integers(len(made)) if number % 7 == 0 else -1]
        position, expected = random.integers(20), expected.copy()
        assert array[position,].data == expected[position]
        expected[position] = number
        made.append((inserted(Array.of_indices(number), array, (position,)), expected))
    for array, expected in made:
        np.testing.assert_array_equal(array.data, expected)


def test_a_loop_of_insertions_seldom_copies_its_tensor(monkeypatch):
    copies = []
    monkeypatch.setattr(versions, "Draft", lambda start: copies.append(1) or Draft(start))
    module = function(
        "%t: tensor<?xindex>, %n: index",
        "tensor<?xindex>",
        "%one = arith.constant 1 : index",
        "%r = scf.for %i = %one to %n step %one iter_args(%a = %t) -> tensor<?xindex> {",
        "  %before = arith.subi %i, %one : index",
        "  %last = tensor.extract %a[%before] : tensor<?xindex>",
        "  %sum = arith.addi %last, %i : index",
        "  %b = tensor.insert %sum into %a[%i] : tensor<?xindex>",
        "  scf.yield %b : tensor<?xindex>",
        "}",
    )
    (sums,) = run_function(module, "f", np.zeros(1 << 20, int), 500)
    assert sums[499] == sum(range(500))
    assert len(copies) == 1

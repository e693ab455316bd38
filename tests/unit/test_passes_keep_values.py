"""Every pass keeps the values of random programs. See `programs` for how to run more of them."""

from functools import cache
from random import Random

import pytest
from programs import generate, move_to_buffers, parse, seeds

from pyopt.interpreter import Tolerance
from pyopt.interpreter.comparison import find_difference
from pyopt.interpreter.functions import execute, find_function
from pyopt.interpreter.machine import Machine
from pyopt.interpreter.sampling import run_on
from pyopt.ir import DiagnosticError
from pyopt.passes import run_pass
from pyopt.passes.base import all_passes
from pyopt.runtime.functions import as_inputs

PASSES = {
    name: each
    for name, each in all_passes().items()
    if each.__module__.startswith("pyopt.")
    and not name.startswith("transform-")
    and ".llvm." not in each.__module__  # the interpreter cannot run what these give
    and ".buffers." not in each.__module__  # their order matters: see test_buffers_keep_values
}
REQUIRED_OPTIONS = {"symbol-privatize": "exclude=main", "linalg-tile": "sizes=2,0,3"}
FLAGS = [
    *(f"{name}={REQUIRED_OPTIONS.get(name, '')}" for name in PASSES),
    *(
        f"{name}={REQUIRED_OPTIONS.get(name, '')} {key}={str(not option.default).lower()}"
        for name, each in PASSES.items()
        for key, option in each.options.items()
        if option.type is bool and not key.startswith("test-")
    ),
]


@cache
def baseline(seed):
    program = generate(seed)
    module = parse(program.text)
    inputs = as_inputs(find_function(module), program.inputs)
    return module, inputs, execute(find_function(module), inputs)


def check(seed, flags, on_buffers=False):
    original, inputs, expected = baseline(seed)
    module = original.clone()
    if on_buffers:
        move_to_buffers(module)
    for flag in flags:
        try:
            run_pass(module, *flag.split("=", 1))
            outcome = run_on(find_function(module), inputs, Machine()).outcome
            problem = find_difference(expected, outcome, Tolerance())
        except DiagnosticError as error:
            problem = error
        assert not problem, f"seed {seed}, {flag} of {flags}: {problem}\n{original}\n{module}"


@pytest.mark.parametrize("flag", FLAGS)
def test_one_pass(flag):
    for seed in seeds(25):
        check(seed, [flag])


def test_bufferization():
    before = [
        "convert-elementwise-to-linalg",
        "eliminate-empty-tensors",
        "convert-tensor-to-linalg",
    ]
    bufferize = "one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops"
    after = ["buffer-deallocation-pipeline", "convert-bufferization-to-memref"]
    for seed in seeds(25):
        check(seed, ["empty-tensor-to-alloc-tensor"])
        if "pack " not in generate(seed).text:  # which has no form on buffers
            check(seed, [*before[: 1 + seed % 3], bufferize, *after])


def test_random_pipelines():
    for seed in seeds(60):
        check(seed, Random(seed).choices([*FLAGS, "canonicalize", "canonicalize"], k=4))


@pytest.mark.parametrize(
    "flag", ["convert-linalg-to-loops", "linalg-fold-unit-extent-dims", "canonicalize"]
)
def test_on_buffers(flag):
    for seed in seeds(15):
        check(seed, ["linalg-generalize-named-ops"] * (seed % 2) + [flag], on_buffers=True)

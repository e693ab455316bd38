"""Bufferized programs keep their values, and once deallocated neither leak nor free twice."""

import pytest
import updates
from programs import parse, seeds

from pyopt.interpreter import Tolerance
from pyopt.interpreter.comparison import find_difference
from pyopt.interpreter.functions import execute, find_function
from pyopt.interpreter.leaks import LeakFinder
from pyopt.interpreter.machine import Machine
from pyopt.interpreter.sampling import run_on
from pyopt.passes import run_pass
from pyopt.runtime.functions import as_inputs

BUFFERIZE = "one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops"
FREE = "buffer-deallocation-pipeline"
PIPELINES = [
    [BUFFERIZE, FREE, "convert-bufferization-to-memref"],
    [BUFFERIZE, "ownership-based-buffer-deallocation"],
    [f"{BUFFERIZE} analysis-heuristic=top-down", "buffer-hoisting", "buffer-loop-hoisting", FREE],
    [f"{BUFFERIZE} copy-before-write", "promote-buffers-to-stack", FREE],
    [
        "eliminate-empty-tensors",
        f"{BUFFERIZE} function-boundary-type-conversion=identity-layout-map",
        "drop-equivalent-buffer-results",
        "buffer-results-to-out-params=hoist-static-allocs",
        FREE,
    ],
    [
        f"{BUFFERIZE} analysis-heuristic=bottom-up-from-terminators",
        f"{FREE}=private-function-dynamic-ownership",
    ],
]


@pytest.mark.parametrize("flags", PIPELINES, ids=range(len(PIPELINES)))
def test_values_and_ownership(flags):
    for number in seeds(12):
        seed = number * len(PIPELINES) + PIPELINES.index(flags)
        module = parse(text := updates.generate(seed))
        inputs = as_inputs(find_function(module), updates.inputs())
        expected = execute(find_function(module), inputs)
        has_deallocs = False
        for flag in flags:
            run_pass(module, *flag.split("=", 1))
            has_deallocs |= "deallocation" in flag
            machine = LeakFinder() if has_deallocs else Machine()
            outcome = run_on(find_function(module), inputs, machine).outcome
            problem = find_difference(expected, outcome, Tolerance())
            assert not problem, f"seed {seed}, {flag}: {problem}\n{text}\n{module}"

"""Random programs of vector ops compute the same after each step down, and as machine code."""

import numpy as np
import pytest
from programs import parse, seeds
from vector_programs import BOX, INPUT_SIZE, OPS, OUTPUT_SIZE, generate

import pyopt
from pyopt.interpreter import compare_modules, run_function
from pyopt.rewrite import apply_greedily
from pyopt.rewrite.named import named_patterns

TRANSFERS = "read write"
STEPS = [
    ("contractions:patterns", {"strategy": "outerproduct"}, "contract"),
    ("contractions:patterns", {"strategy": "dot"}, "contract"),
    ("contractions:patterns", {"strategy": "parallelarith"}, "contract"),
    ("reductions:patterns", {"strategy": "innerparallel"}, "multi_reduction"),
    ("reductions:patterns", {"strategy": "innerreduction"}, "multi_reduction"),
    ("transposes:patterns", {"strategy": "shuffle_1d"}, "transpose"),
    ("permutations:patterns", {}, TRANSFERS),
    ("masks:materialization", {}, TRANSFERS),
    ("to_scf:patterns", {}, TRANSFERS),
    ("to_scf:patterns", {"rank": 2}, TRANSFERS),
    ("to_scf:patterns", {"full_unroll": True}, TRANSFERS),
    ("to_scf:patterns", {"full_unroll": True, "rank": 0}, TRANSFERS),
]


def inputs_for(seed):
    numbers = np.random.default_rng(seed).integers(-9, 10, INPUT_SIZE).astype(np.float32)
    numbers[0] = 0
    box = np.arange(100, 100 + np.prod(BOX), dtype=np.float32).reshape(BOX)
    return [numbers, box, np.zeros(OUTPUT_SIZE, np.float32)]


@pytest.mark.parametrize(("name", "options", "ops"), STEPS)
def test_a_step_keeps_values(name, options, ops):
    patterns = named_patterns(f"pyopt.conversions.vector.{name}", **options)
    for seed in seeds(4):
        before = parse(generate(seed, [f"op_{op}" for op in ops.split()]))
        apply_greedily(after := before.clone(), patterns)
        after.verify()
        comparison = compare_modules(before, after, inputs=inputs_for(seed))["main"]
        assert comparison.verdict == "same", f"{comparison}\n{before}\n{after}"


@pytest.mark.parametrize("op", OPS)
def test_machine_code_agrees_with_the_interpreter(op):
    for seed in seeds(2):
        module = parse(generate(seed, [op]))
        expected, found = inputs_for(seed), inputs_for(seed)
        run_function(module, "main", *expected)
        pyopt.compile(module).main(*found)
        np.testing.assert_equal(found, expected, generate(seed, [op]))

"""Random programs of vector ops compute the same after each way of lowering them."""

import pytest
from programs import generate, seeds
from trials import Trial

from pyopt.rewrite import apply_greedily
from pyopt.rewrite.named import named_patterns

TRANSFERS = "vector_read vector_write"
STEPS = [
    ("contractions:patterns", {"strategy": "outerproduct"}, "vector_contract"),
    ("contractions:patterns", {"strategy": "dot"}, "vector_contract"),
    ("contractions:patterns", {"strategy": "parallelarith"}, "vector_contract"),
    ("reductions:patterns", {"strategy": "innerparallel"}, "vector_multi_reduction"),
    ("reductions:patterns", {"strategy": "innerreduction"}, "vector_multi_reduction"),
    ("transposes:patterns", {"strategy": "shuffle_1d"}, "vector_transpose"),
    ("permutations:patterns", {}, TRANSFERS),
    ("masks:materialization", {}, TRANSFERS),
    ("to_scf:patterns", {}, TRANSFERS),
    ("to_scf:patterns", {"rank": 2}, TRANSFERS),
    ("to_scf:patterns", {"full_unroll": True}, TRANSFERS),
    ("to_scf:patterns", {"full_unroll": True, "rank": 0}, TRANSFERS),
]


@pytest.mark.parametrize(("name", "options", "steps"), STEPS)
def test_a_step_keeps_values(name, options, steps):
    patterns = named_patterns(f"pyopt.conversions.vector.{name}", **options)
    for seed in seeds(4):
        trial = Trial(generate(seed, f"{steps} " * 3, alone=True))
        apply_greedily(trial.module, patterns)
        trial.module.verify()
        trial.check()

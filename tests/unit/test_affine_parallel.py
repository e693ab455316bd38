"""The loops that `--affine-parallelize` makes may run in any order."""

import sys

import pytest
from programs import parse, seeds
from trials import prepared

from pyopt.analysis.dependences.relations import parse_relation
from pyopt.dialects import affine
from pyopt.ir import DiagnosticError
from pyopt.passes import run_pass
from pyopt.rewrite import Rewriter


def test_parallel_loops_give_the_same_backwards():
    flag = "affine-parallelize=parallel-reductions"
    trials = [prepared(seed, "affine_nests").then(flag) for seed in seeds(12)]
    assert any("affine.parallel" in each.text for each in trials)
    for each in trials:
        run_parallel_loops_backwards(each.module)
        each.check()


def run_parallel_loops_backwards(module):
    """The interpreter runs them in order, which would hide a dependence."""
    for loop in module.walk(affine.Parallel):
        [(counter, lower, upper, step)] = loop.ranges()
        if step == 1 and len(upper.results) == 1:
            both = lower.joined(upper).joined(affine.AffineValueMap.identity([counter]))
            start, end, count = both.results
            mirrored = both.with_results([start + end - 1 - count])
            rewriter = Rewriter.at(loop.body.first)
            apply = rewriter.insert(affine.Apply.create(mirrored.map, mirrored.operands))
            rewriter.replace_uses(counter, apply.result, unless_in=apply)


def test_a_missing_islpy_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "islpy", None)
    parse_relation.cache_clear()
    module = parse("""func.func @f(%m: memref<4xindex>) {
      affine.for %i = 0 to 4 { affine.store %i, %m[%i] : memref<4xindex> }
      return
    }""")
    with pytest.raises(DiagnosticError, match="pip install islpy"):
        run_pass(module, "affine-parallelize")

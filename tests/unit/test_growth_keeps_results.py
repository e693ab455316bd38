"""The shortcuts that very large inputs take give what the long way does."""

import runpy
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

import pyopt
from pyopt.cli.watchers.matching import PatienceMatcher
from pyopt.dialects import linalg, tensor

INPUTS = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "inputs.py"))


def test_a_wide_generic_takes_in_all_its_producers():
    module = pyopt.parse(INPUTS["wide_generic"](800))
    original = module.clone()
    pyopt.run_pass(module, "linalg-fuse-elementwise-ops")
    [generic] = module.walk(linalg.Generic)
    assert len(generic.inputs) == 1
    assert [each.verdict for each in pyopt.compare_modules(original, module).values()] == ["same"]


def test_every_size_of_a_long_chain_goes_to_its_start():
    module = pyopt.parse(INPUTS["measured_updates"](200))
    pyopt.run_pass(module, "canonicalize")
    assert {dim.source.owner for dim in module.walk(tensor.Dim)} == {None}


@settings(derandomize=True, max_examples=50)
@given(*[st.lists(st.sampled_from("abcdefghij"))] * 2)
def test_a_diff_leads_from_the_old_lines_to_the_new(old, new):
    patched = []
    for change, i, end_i, j, end_j in PatienceMatcher(old, new).get_opcodes():
        patched += old[i:end_i] if change == "equal" else new[j:end_j]
    assert patched == new

"""Vectorizing, and tidying up after it, keeps the values of random programs or says why not."""

import pytest
from programs import parse, seeds
from vectorizing_programs import OneOpWriter, hoisted_loop, vectorized_function, vectorized_op

from pyopt.interpreter import Tolerance
from pyopt.interpreter.comparison import find_difference
from pyopt.interpreter.functions import find_function
from pyopt.interpreter.machine import Machine
from pyopt.interpreter.sampling import run_on
from pyopt.ir import DiagnosticError
from pyopt.passes import run_pass
from pyopt.runtime.functions import as_inputs


def after_script(program):
    """The rewritten text, or None if the script refuses."""
    module = parse(program.text)
    inputs = as_inputs(find_function(module), program.inputs)
    before = run_on(find_function(module), inputs, Machine()).outcome
    try:
        run_pass(module, "transform-interpreter")
    except DiagnosticError as error:
        assert "Attempted to vectorize, but failed" in str(error), program.text
        return None
    after = run_on(find_function(module), inputs, Machine()).outcome
    problem = find_difference(before, after, Tolerance())
    assert not problem, f"{problem}\n{program.text}\n{module}"
    return str(find_function(module))


@pytest.mark.parametrize("step", OneOpWriter.STEPS)
def test_one_op(step):
    results = [after_script(vectorized_op(seed, step)) for seed in seeds(16)]
    assert any("vector." in text for text in results if text)


def test_whole_functions():
    results = [after_script(vectorized_function(seed)) for seed in seeds(30)]
    assert all(results)
    assert any("vector." in text for text in results)


def test_hoisting():
    checked = [after_script(hoisted_loop(seed)) for seed in seeds(60)]
    assert any("iter_args" in text for text in checked)

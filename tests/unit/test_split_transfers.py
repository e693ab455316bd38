"""A transfer that is split moves the same lanes: inside, across and past the end of its buffer."""

import numpy as np
import pytest
from programs import Program
from programs.schedules import OP, script
from trials import Trial

BUFFER, LANES = "memref<5x?xi32>", "vector<2x3xi32>"
COPY = f"""
  func.func @main(%a: {BUFFER}, %b: {BUFFER}, %i: index, %j: index, %pad: i32) -> {LANES} {{
    %v = vector.transfer_read %a[%i, %j], %pad : {BUFFER}, {LANES}
    vector.transfer_write %v, %b[%j, %i] : {LANES}, {BUFFER}
    return %v : {LANES}
  }}"""


@pytest.mark.parametrize("strategy", ["vector-transfer", "linalg-copy"])
@pytest.mark.parametrize("start", [(1, 2), (4, 3), (5, 0), (7, 1), (2, 9)])
def test_keeps_values(strategy, start):
    name = "transform.apply_patterns.vector.split_transfer_full_partial"
    step = f'transform.apply_patterns to %main {{ {name} split_transfer_strategy = "{strategy}" }}'
    numbers = np.arange(25).reshape(5, 5)
    inputs = [numbers, -numbers, *map(np.array, (*start, 99))]
    split = Trial(Program(COPY + script([f"{step} : {OP}"]), inputs)).then("transform-interpreter")
    assert split.text.count("scf.if") == 3
    split.check()
    if start == (7, 1):
        split.run_natively()

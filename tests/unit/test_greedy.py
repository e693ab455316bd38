import pytest

from pyopt.dialects import arith
from pyopt.ir import DiagnosticError
from pyopt.ir.source import Source
from pyopt.rewrite import Decline, GreedyConfig, apply_greedily, pattern
from pyopt.syntax.parser import parse_source

SUM = b"""
func.func @f(%a: i32, %b: i32) -> i32 {
  %unused = arith.muli %a, %b : i32
  %0 = arith.addi %a, %b : i32
  return %0 : i32
}
"""


@pattern
def add_to_xor(op: arith.AddI, rewriter):
    return arith.XOrI.create(*op.operands)


@pattern
def xor_to_add(op: arith.XOrI, rewriter):
    return arith.AddI.create(*op.operands)


@pattern
def never(op: arith.AddI, rewriter):
    raise Decline("not today")


def test_a_declined_pattern_gives_way_and_dead_code_goes():
    module = parse_source(Source(SUM))
    assert apply_greedily(module, [never, add_to_xor])
    assert [op.name for op in module.walk(arith.BinaryForm)] == ["arith.xori"]


def test_running_out_of_iterations_is_reported():
    module = parse_source(Source(SUM))
    assert not apply_greedily(module, [add_to_xor], GreedyConfig(max_iterations=1))


def test_patterns_that_undo_each_other_are_named():
    with pytest.raises(DiagnosticError, match=r":4:8: error: .* applying add_to_xor, xor_to_add"):
        apply_greedily(parse_source(Source(SUM)), [add_to_xor, xor_to_add])

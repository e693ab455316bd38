"""Whatever a schedule does to a reduction that depends on its order, the value stays."""

from itertools import product

import pytest

import pyopt
from pyopt.ir import DiagnosticError

DIGITS = """
func.func @main() -> tensor<i64> {
  %digits = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 1, 3, 5], [7, 9, 2, 4]]>
      : tensor<4x4xi64>
  %zero = arith.constant dense<0> : tensor<i64>
  %ten = arith.constant 10 : i64
  %n = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>],
                       iterator_types = ["reduction", "reduction"]}
      ins(%digits : tensor<4x4xi64>) outs(%zero : tensor<i64>) {
  ^bb0(%digit: i64, %so_far: i64):
    %shifted = arith.muli %so_far, %ten : i64
    %next = arith.addi %shifted, %digit : i64
    linalg.yield %next : i64
  } -> tensor<i64>
  return %n : tensor<i64>
}
"""

# The second output is a running sum, so no slice of it can be computed alone.
RUNNING_SUM = """
func.func @main() -> tensor<4xi64> {
  %terms = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi64>
  %zero = arith.constant dense<0> : tensor<i64>
  %empty = tensor.empty() : tensor<4xi64>
  %sums:2 = linalg.generic {iterator_types = ["reduction"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>]}
      ins(%terms : tensor<4xi64>) outs(%zero, %empty : tensor<i64>, tensor<4xi64>) {
  ^bb0(%term: i64, %so_far: i64, %unused: i64):
    %next = arith.addi %so_far, %term : i64
    linalg.yield %next, %next : i64, i64
  } -> (tensor<i64>, tensor<4xi64>)
  %r = linalg.copy ins(%sums#1 : tensor<4xi64>) outs(%empty : tensor<4xi64>) -> tensor<4xi64>
  return %r : tensor<4xi64>
}
"""


def value_after(program, target, step):
    module = pyopt.parse(f"""{program}
    !op = !transform.any_op
    module attributes {{transform.with_named_sequence}} {{
      transform.named_sequence @__transform_main(%root: !op {{transform.readonly}}) {{
        %op = transform.structured.match ops{{["{target}"]}} in %root : (!op) -> !op
        transform.structured.{step}
        transform.yield
      }}
    }}""")
    pyopt.run_pipeline(module, "builtin.module(transform-interpreter)")
    return pyopt.run_function(module, "main")[0].tolist()


def tiled(sizes, order):
    handles = ", ".join(["!op"] * (1 + sum(map(bool, sizes))))
    return f"tile_using_for %op tile_sizes {sizes} interchange = {order} : (!op) -> ({handles})"


def packed(sizes):
    return f'pack %op packed_sizes = {sizes} : (!op) -> !transform.op<"linalg.generic">'


SIZES = [list(each) for each in product([0, 1, 2, 4], repeat=2) if any(each)]


@pytest.mark.parametrize(
    "steps",
    [[tiled(each, order) for each in SIZES] for order in ([0, 1], [1, 0])]
    + [[packed(each) for each in SIZES]],
)
def test_each_schedule_keeps_the_order_or_is_refused(steps):
    values, refusals = [], []
    for step in steps:
        try:
            values.append(value_after(DIGITS, "linalg.generic", step))
        except DiagnosticError as error:
            refusals.append(str(error))
    assert set(values) == {1234567891357924}
    assert refusals
    assert all("would reorder the terms" in each for each in refusals)


def test_a_running_sum_is_not_fused_by_slices():
    step = "fuse %op tile_sizes [2] : (!op) -> (!op, !op)"
    assert value_after(RUNNING_SUM, "linalg.copy", step) == [1, 3, 6, 10]

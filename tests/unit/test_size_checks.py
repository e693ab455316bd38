"""With size checks, an assertion fails just where the interpreter would have faulted."""

from random import Random

import numpy as np
import pytest

import pyopt
from pyopt.interpreter import Abort

HEAD = """
!v = tensor<?xf32>
!m = tensor<?x?xf32>
#id = affine_map<(i) -> (i)>
func.func @main(%v: !v, %w: !v, %m: !m, %n: !m, %i: index, %j: index, %k: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %x = arith.constant 1.0 : f32
"""


def generic(source_map, body=""):
    return f"""
      %r = linalg.generic {{indexing_maps = [affine_map<(i, j) -> ({source_map})>,
          affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}}
          ins(%v : !v) outs(%m : !m) {{
        ^bb0(%a: f32, %b: f32):
          {body}
          linalg.yield %a : f32
      }} -> !m"""


SCAN = """%r:2 = tm_tensor.scan dimension(1) inclusive(true) ins(%m : !m) outs(%n, %v : !m, !v) {
    ^bb0(%a: f32, %b: f32):
      tm_tensor.yield %a : f32
  } -> !m, !v"""

# Where the name starts with "inner", no bounds of the loop decide the check.
BODIES = {
    "elementwise": "%r = arith.addf %v, %w : !v",
    "matvec": "%r = linalg.matvec ins(%m, %v : !m, !v) outs(%w : !v) -> !v",
    "convolution": """%e = tensor.empty(%i) : !v
      %r = linalg.conv_1d ins(%v, %w : !v, !v) outs(%e : !v) -> !v""",
    "difference": generic("i - j + 1"),
    "quotient": generic("(i + j) floordiv 2"),
    "inner remainder": generic("(i + j) mod 3"),
    "lookup": generic("j", "%p = linalg.index 0 : index\n%e = tensor.extract %w[%p] : !v"),
    "cast": "%r = tensor.cast %m : !m to tensor<2x?xf32>",
    "unranked": """%u = tensor.cast %m : !m to tensor<*xf32>
      %d = tensor.dim %u, %i : tensor<*xf32>
      %r = tensor.cast %u : tensor<*xf32> to tensor<?x2xf32>""",
    "insert": "%r = tensor.insert %x into %m[%i, %j] : !m",
    "slice": "%r = tensor.extract_slice %m[%i, 0] [%j, %k] [%k, 1] : !m to !m",
    "insert slice": "%r = tensor.insert_slice %v into %m[%i, %j] [1, %k] [1, -1] : !v into !m",
    "pad": """%r = tensor.pad %v low[%i] high[1] {
      ^bb0(%p: index):
        tensor.yield %x : f32
      } : !v to tensor<4xf32>""",
    "concat": "%r = tensor.concat dim(0) %m, %n : (!m, !m) -> tensor<4x?xf32>",
    "expand": "%r = tensor.expand_shape %v [[0, 1]] output_shape [%i, %j] : !v into !m",
    "collapse": """%c = tensor.collapse_shape %m [[0, 1]] : !m into !v
      %r = arith.addf %c, %v : !v""",
    "reshape": """%s = tensor.from_elements %i, %j : tensor<2xindex>
      %r = tensor.reshape %m(%s) : (!m, tensor<2xindex>) -> !m""",
    "softmax": "%r = linalg.softmax dimension(0) ins(%v : !v) outs(%w : !v) -> !v",
    "pack": """%r = linalg.pack %v padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [%i]
      into %m : !v -> !m""",
    "unpack": "%r = linalg.unpack %m inner_dims_pos = [0] inner_tiles = [%i] into %v : !m -> !v",
    "transfer": """%r = vector.transfer_read %m[%i, %j], %x {in_bounds = [true, false]}
      : !m, vector<2x2xf32>""",
    "masked transfer": """%mask = vector.create_mask %k, %j : vector<3x2xi1>
      %r = vector.transfer_read %m[%i, %c0], %x, %mask {in_bounds = [true, true],
        permutation_map = affine_map<(i, j) -> (j, i)>} : !m, vector<2x3xf32>""",
    "transfer in a mask": """%mask = vector.constant_mask [2] : vector<4xi1>
      %s = vector.broadcast %x : f32 to vector<4xf32>
      %r = vector.mask %mask {
        vector.transfer_write %s, %v[%i] {in_bounds = [true]} : vector<4xf32>, !v
      } : vector<4xi1> -> !v""",
    "scan": SCAN,
    "gather": """%mask = vector.create_mask %c1, %k : vector<2x2xi1>
      %at = arith.constant dense<[[-1, 1], [9, 9]]> : vector<2x2xi8>
      %s = vector.broadcast %x : f32 to vector<2x2xf32>
      %r = vector.gather %m[%i, %j] [%at], %mask, %s
        : !m, vector<2x2xi8>, vector<2x2xi1>, vector<2x2xf32> into vector<2x2xf32>""",
    "scatter": """%mask = vector.create_mask %k : vector<2xi1>
      %at = vector.step : vector<2xindex>
      %s = vector.broadcast %x : f32 to vector<2xf32>
      %r = vector.scatter %v[%i] [%at], %mask, %s
        : !v, vector<2xindex>, vector<2xi1>, vector<2xf32> -> !v""",
    "loop": """%r = scf.for %p = %i to %j step %c2 iter_args(%t = %v) -> !v {
        %q = arith.subi %k, %p : index
        %e = tensor.extract %w[%q] : !v
        %u = tensor.insert %e into %t[%p] : !v
        scf.yield %u : !v
      }""",
    "inner triangle": """scf.for %p = %c0 to %i step %c1 {
        scf.for %q = %p to %j step %k {
          %e = tensor.extract %m[%p, %q] : !m
        }
      }""",
    "inner growing": """%r = scf.for %p = %c0 to %i step %c1 iter_args(%t = %v) -> !v {
        %e = tensor.extract %t[%j] : !v
        %u = tensor.extract_slice %t[0] [%p] [1] : !v to !v
        scf.yield %u : !v
      }""",
    "inner conditional": """scf.for %p = %c0 to %i step %c1 {
        %early = arith.cmpi slt, %p, %j : index
        scf.if %early {
          %e = tensor.extract %v[%p] : !v
        }
      }""",
    "forall": """%r = scf.forall (%p) in (%i) shared_outs(%t = %m) -> !m {
        scf.forall.in_parallel {
          tensor.parallel_insert_slice %v into %t[%p, 0] [1, %j] [1, 1] : !v into !m
        }
      }""",
    "generate": """%r = tensor.generate %i {
      ^bb0(%p: index):
        %e = tensor.extract %v[%p] : !v
        tensor.yield %e : f32
      } : !v""",
}


def checked(name, flag="generate-size-checks"):
    original = pyopt.parse(f"{HEAD}{BODIES[name]}\nreturn\n}}")
    module = original.clone()
    pyopt.run_pass(module, flag)
    module.verify()
    return original, module


def fault_of(module, arguments):
    try:
        pyopt.run_function(module, "main", *arguments)
    except pyopt.Fault as fault:
        return fault
    return None


@pytest.mark.parametrize(
    ("name", "flag"),
    [*((name, "generate-size-checks") for name in BODIES), ("scan", "lower-tm-tensor")],
)
def test_assertions_fail_where_the_interpreter_faults(name, flag):
    original, module = checked(name, flag)
    random, outcomes = Random(name), set()
    for _ in range(60):
        sizes = random.choices([0, 1, 2, 3], [1, 2, 6, 2], k=6)
        tensors = [np.ones(shape, "f4") for shape in (sizes[0], sizes[1], sizes[2:4], sizes[4:])]
        arguments = [*tensors, *random.choices([-1, 0, 1, 2, 3], [1, 3, 5, 5, 1], k=3)]
        expected, found = fault_of(original, arguments), fault_of(module, arguments)
        assert isinstance(found, Abort) if expected else not found, (arguments, expected, found)
        outcomes.add(bool(found))
    assert outcomes == {False, True}


def test_a_narrower_part_of_a_tosa_concat_is_a_fault():
    module = pyopt.parse("""!m = tensor<?x?xf32>
      func.func @main(%a: !m, %b: !m) -> !m {
        %r = tosa.concat %a, %b {axis = 0 : i32} : (!m, !m) -> !m
        return %r : !m
      }""")
    assert not fault_of(module, [np.ones((1, 2), "f4"), np.ones((3, 2), "f4")])
    assert fault_of(module, [np.ones((1, 2), "f4"), np.ones((3, 1), "f4")])


@pytest.mark.parametrize("name", sorted(BODIES.keys() - {"unranked", "inner remainder"}))
def test_a_second_run_adds_nothing(name):
    _, module = checked(name)
    once = str(module)
    pyopt.run_pass(module, "generate-size-checks")
    assert str(module) == once


@pytest.mark.parametrize("name", [name for name in BODIES if not name.startswith("inner")])
def test_assertions_leave_the_loops(name):
    parents = {op.parent.name for op in checked(name)[1].walk() if op.name == "cf.assert"}
    assert parents == {"func.func"}

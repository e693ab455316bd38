"""Building tosa ops, and what the dialect costs a program without them."""

import subprocess
import sys

import pytest

import pyopt
from pyopt.dialects import tosa
from pyopt.ir import DYNAMIC, Block, DiagnosticError
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.registry import make_constant
from pyopt.ir.types import TensorType, f32, i1, i32


def tensors(*shapes):
    return Block([TensorType(shape, f32) for shape in shapes]).arguments


def test_create_works_out_the_result():
    x, y = tensors((DYNAMIC, 1, 5), (4, 3, 1))
    assert tosa.Greater.create(x, y).result.type is TensorType((4, 3, 5), i1)
    assert tosa.ReduceSum.create(x, 2).result.type is TensorType((DYNAMIC, 1, 1), f32)
    sizes = tosa.ConstShape.of([-1, 2]).result
    assert tosa.Reshape.create(y, sizes).result.type is TensorType((6, 2), f32)


def test_create_takes_an_element_type_or_a_whole_type():
    [x] = tensors((2, 3))
    assert tosa.Cast.create(x, i32).result.type is TensorType((2, 3), i32)
    whole = TensorType((DYNAMIC, 3), i32)
    assert tosa.Cast.create(x, whole).result.type is whole


def test_a_constant_is_made_only_for_a_type_that_fits():
    type = TensorType((2,), i32)
    value = DenseElementsAttr.from_numbers(type, [1])
    assert isinstance(make_constant(value, type, "tosa"), tosa.Const)
    for other in TensorType((DYNAMIC,), i32), TensorType((2,), f32):
        assert make_constant(value, other) is None


def test_inferred_rank_can_show_an_op_to_be_malformed():
    module = pyopt.parse("""
        func.func @f(%x: tensor<2xf32>) {
          %0 = tosa.abs %x : (tensor<2xf32>) -> tensor<*xf32>
          %1 = tosa.transpose %0 {perms = array<i32: 1, 0>} : (tensor<*xf32>) -> tensor<*xf32>
          return
        }""")
    with pytest.raises(DiagnosticError, match="expected perms to have 1 values, got 2"):
        pyopt.run_pipeline(module, "builtin.module(func.func(tosa-infer-shapes))")


def test_other_programs_do_not_load_it():
    script = """
import sys, pyopt
module = pyopt.parse("func.func @f() { return }")
pyopt.run_pipeline(module, "builtin.module(canonicalize)")
print([name for name in sys.modules if "tosa" in name])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"

"""Building tosa ops, and what the dialect costs a program without them."""

import subprocess
import sys

import numpy as np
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


@pytest.mark.parametrize(
    ("kernel", "stride"), [((3, 3), (2, 2)), ((1, 4), (2, 3)), ((2, 5), (2, 3))]
)
def test_infinity_stays_within_its_window_of_a_transposed_convolution(kernel, stride):
    random = np.random.default_rng(0)
    x = random.integers(1, 9, (2, 3, 3, 2)).astype(np.float32)
    w = random.integers(1, 9, (3, *kernel, 2)).astype(np.float32)
    x[0, 0, 0, 0] = np.inf
    expected = np.zeros((2, 2 * stride[0] + kernel[0], 2 * stride[1] + kernel[1], 3), np.float32)
    for n, i, j, c in np.ndindex(x.shape):
        window = expected[n, i * stride[0] :, j * stride[1] :][: kernel[0], : kernel[1]]
        window += x[n, i, j, c] * w[..., c].transpose(1, 2, 0)
    image, weight, result = (TensorType(each.shape, f32) for each in (x, w, expected))
    module = pyopt.parse(f"""
        func.func @main(%x: {image}, %w: {weight}) -> {result} {{
          %z = "tosa.const"() <{{values = dense<0.0> : tensor<1xf32>}}> : () -> tensor<1xf32>
          %0 = tosa.transpose_conv2d %x, %w, %z, %z, %z {{acc_type = f32,
            out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: {stride[0]}, {stride[1]}>}}
            : ({image}, {weight}, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> {result}
          return %0 : {result}
        }}""")
    pyopt.run_pipeline(module, "builtin.module(func.func(tosa-optional-decompositions))")
    assert not module.walk(tosa.TransposeConv2D)
    np.testing.assert_array_equal(pyopt.run_function(module, "main", x, w)[0], expected)


def test_other_programs_do_not_load_it():
    script = """
import sys, pyopt
module = pyopt.parse("func.func @f() { return }")
pyopt.run_pipeline(module, "builtin.module(canonicalize)")
print([name for name in sys.modules if "tosa" in name])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"

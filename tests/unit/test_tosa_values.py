"""The lowerings of tosa give what Arm's reference model gives."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import pyopt
from pyopt.dialects import tensor, tosa
from pyopt.interpreter import CannotRun, Fault, run_function
from pyopt.ir import DYNAMIC
from pyopt.ir.types import FunctionType, TensorType
from pyopt.rewrite import Builder
from pyopt.runtime.constants import constant

CASES = Path(__file__).parents[1] / "Conversion" / "Tosa" / "reference-values.mlir"


@pytest.fixture
def module():
    return pyopt.parse(CASES.read_text())


def functions(module):
    return list(module.regions[0].entry)


def assert_matches(module):
    for function in functions(module):
        results = run_function(module, function.sym_name)
        for got, value in zip(results, function.attributes["expected"].items, strict=True):
            wanted = constant(value, value.type).to_numpy()
            assert not np.ma.is_masked(got) and got.shape == wanted.shape, function.sym_name
            if wanted.dtype.kind == "f":
                np.testing.assert_allclose(got, wanted, 1e-6, 1e-5, err_msg=function.sym_name)
            else:
                np.testing.assert_array_equal(got, wanted, function.sym_name)


def test_interpreter(module):
    assert_matches(module)


@pytest.mark.parametrize("options", ["", "use-32-bit"])
def test_passes_of_mlir_opt(module, options):
    named = f"tosa-to-linalg-named{{prefer-conv2d-kernel-layout-hwcf={str(bool(options)).lower()}}}"
    passes = f"tosa-to-scf,tosa-optional-decompositions,{named},tosa-to-linalg,tosa-to-tensor"
    last = f"tosa-to-arith{{include-apply-rescale {options}}},cse"
    pyopt.run_pipeline(module, f"builtin.module(func.func({passes},{last}))")
    assert not [op for op in module.walk() if op.dialect == "tosa"]
    assert_matches(module)


def test_unknown_sizes_and_zero_points(module):
    """Casts hide the sizes of each op's tensors, and the values of its zero points and scales."""
    for function in functions(module):
        op = function.region.entry.terminator.operands[0].owner
        for position, operand in enumerate(op.operands):
            is_window = isinstance(op, tosa.TransposeConv2D) and position == 1
            if isinstance(type := operand.type, TensorType) and not is_window:
                type = type if type.shape == (1,) else without_sizes(type)
                op.set_operand(position, Builder.at(op).emit(tensor.Cast.create(operand, type)))
        for result in op.results:
            result.type = without_sizes(result.type)
        function.function_type = FunctionType((), op.result_types)
    pyopt.run_pipeline(module, "builtin.module(lower-tosa)")
    assert_matches(module)


def without_sizes(type):
    return type.with_shape((DYNAMIC,) * type.rank)


def one_op(text, inputs, result):
    arguments = ", ".join(f"%x{i}: tensor<{each}>" for i, each in enumerate(inputs))
    types = ", ".join(f"tensor<{each}>" for each in inputs)
    return pyopt.parse(f"""func.func @main({arguments}) -> tensor<{result}> {{
      %r = tosa.{text} : ({types}) -> tensor<{result}>
      return %r : tensor<{result}>
    }}""")


@pytest.mark.parametrize(
    ("text", "input", "result", "given", "wanted"),
    [
        ("cast %x0", "2xui8", "2xi32", [200, 3], [200, 3]),
        ("cast %x0", "3xf32", "3xui8", [-4, 200.5, 300], [0, 200, 255]),
        ("cast %x0", "2xi1", "2xf32", [True, False], [1, 0]),
        (
            "clamp %x0 {min_val = 4 : ui8, max_val = 200 : ui8}",
            "2xui8",
            "2xui8",
            [1, 250],
            [4, 200],
        ),
        ("reduce_max %x0 {axis = 0 : i32}", "2xui8", "1xui8", [200, 3], [200]),
        ("argmax %x0 {axis = 0 : i32}", "2xui8", "i32", [3, 200], 1),
    ],
)
def test_unsigned_numbers(text, input, result, given, wanted):
    module = one_op(text, [input], result)
    assert run_function(module, "main", given)[0].tolist() == wanted
    assert pyopt.compile(module).main(given).tolist() == wanted


def test_a_shift_of_zero_in_32_bits():
    module = one_op("mul %x0, %x1, %x2", ["2xi32", "2xi32", "1xi8"], "2xi32")
    passes = "tosa-to-linalg,tosa-to-arith{include-apply-rescale use-32-bit}"
    pyopt.run_pipeline(module, f"builtin.module(func.func({passes}))")
    assert run_function(module, "main", [3, -5], [7, 9], [0])[0].tolist() == [21, -45]


def test_the_interpreter_blames_the_tosa_op():
    gather = one_op("gather %x0, %x1", ["1x2x1xi8", "1x1xi32"], "1x1x1xi8")
    with pytest.raises(Fault, match=r"'tosa\.gather' op is out of bounds: index 2"):
        run_function(gather, "main", [[[1], [2]]], [[2]])
    with pytest.raises(CannotRun, match=r"'tosa\.exp'.* no meaning on 'i32'"):
        run_function(one_op("exp %x0", ["1xi32"], "1xi32"), "main", [1])


def test_scaling_tensors_of_unknown_size():
    text = "apply_scale %x0, %x1, %x2 {rounding_mode = SINGLE_ROUND}"
    module = one_op(text, ["?xi32", "?xi32", "?xi8"], "?xi32")
    pyopt.run_pipeline(module, "builtin.module(tosa-to-arith{include-apply-rescale use-32-bit})")
    assert run_function(module, "main", [5, -40], [3, 3], [2, 3])[0].tolist() == [4, -15]


def test_a_zero_point_in_a_resource_and_a_condition_without_a_rank():
    module = pyopt.parse("""
    func.func @main(%x: tensor<2xi8>, %wanted: tensor<1xi1>) -> tensor<2xi8> {
      %zp = "tosa.const"() <{values = dense_resource<five> : tensor<1xi8>}> : () -> tensor<1xi8>
      %condition = tensor.cast %wanted : tensor<1xi1> to tensor<*xi1>
      %r = tosa.cond_if %condition : tensor<*xi1> -> tensor<2xi8> {
        %y = tosa.negate %x, %zp, %zp : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
        tosa.yield %y : tensor<2xi8>
      } else {
        tosa.yield %x : tensor<2xi8>
      }
      return %r : tensor<2xi8>
    }
    {-# dialect_resources: {builtin: {five: "0x0100000005"}} #-}""")
    assert run_function(module, "main", [1, 2], [True])[0].tolist() == [9, 8]
    assert pyopt.compile(module).main([1, 2], [True]).tolist() == [9, 8]


def test_lowering_other_programs_does_not_load_it():
    script = """
import sys, pyopt
pyopt.run_pipeline(pyopt.parse("func.func @f() { return }"), "builtin.module(lower-to-llvm)")
print([name for name in sys.modules if name.endswith(("dialects.tosa", "conversions.tosa"))])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"

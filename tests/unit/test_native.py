"""Machine code, called from Python and compared with the interpreter."""

import resource
import signal
import subprocess
import sys
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
from programs import parse

import pyopt
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import i32
from pyopt.runtime.memory import WeightMemory

RUN = str(Path(sys.executable).with_name("pyopt-run"))
FUNCTIONS = """
func.func @twice(%x: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.add ins(%x, %x : tensor<?xf32>, tensor<?xf32>) outs(%x : tensor<?xf32>)
      -> tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func @fresh() -> memref<65536xi8> {
  %one = arith.constant 1 : i8
  %r = memref.alloc() : memref<65536xi8>
  linalg.fill ins(%one : i8) outs(%r : memref<65536xi8>)
  return %r : memref<65536xi8>
}
func.func @copy(%from: memref<?x2xi32, strided<[?, ?], offset: ?>>, %to: memref<?x2xi32>) {
  memref.copy %from, %to : memref<?x2xi32, strided<[?, ?], offset: ?>> to memref<?x2xi32>
  return
}
func.func @divide(%a: i4, %b: i4) -> i4 {
  %r = arith.divsi %a, %b : i4
  return %r : i4
}
func.func @narrow(%x: f64, %v: vector<2x3xi1>) -> (bf16, f16, vector<2x3xi1>) {
  %b = arith.truncf %x : f64 to bf16
  %h = arith.truncf %x : f64 to f16
  return %b, %h, %v : bf16, f16, vector<2x3xi1>
}
"""


@pytest.fixture(scope="module")
def compiled():
    return pyopt.compile(parse(FUNCTIONS))


def test_a_tensor_is_never_changed(compiled):
    given = np.arange(6, dtype="f4")
    assert compiled.twice(given[::-2]).tolist() == [10, 6, 2]
    assert compiled.twice(given).tolist() == [0, 2, 4, 6, 8, 10]
    assert given.tolist() == list(range(6))
    assert compiled.twice([]).shape == (0,)


def test_a_memref_is_used_in_place(compiled):
    source, target = np.arange(6, dtype="i4").reshape(2, 3).T[::-1], np.zeros((3, 2), "i4")
    assert compiled["copy"](source, target) is None
    assert (target == source).all()
    for wrong in (source, target.astype("i8"), target[0], target.tolist(), np.zeros((3, 3), "i4")):
        with pytest.raises(pyopt.BadInput, match="argument 1 of @copy"):
            compiled.copy(source, wrong)


def test_scalars_and_vectors(compiled):
    assert compiled.divide(-7, 2) == -3
    flags = [[True, False, True], [False, False, True]]
    brain, half, same = compiled.narrow(1 + 2**-8 + 2**-40, flags)
    assert (brain, half) == (ml_dtypes.bfloat16(1 + 2**-7), 1 + 2**-8)
    assert same.tolist() == flags


def test_a_bad_division_is_a_fault(compiled):
    for arguments, message in ((1, 0), "by zero"), ((-8, -1), "lowest integer"):
        with pytest.raises(pyopt.Fault, match=message):
            compiled.divide(*arguments)


def test_results_are_freed(compiled):
    faults = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
    for _ in range(1000):
        assert compiled.fresh()[-1] == 1
    assert resource.getrusage(resource.RUSAGE_SELF).ru_minflt - faults < 4000  # of 16,000 pages


def test_an_undefined_function_is_an_error_before_anything_runs():
    text = "func.func private @absent()\nfunc.func @f() { call @absent() : () -> () return }"
    with pytest.raises(pyopt.CannotRun, match=r":2:.*@absent is undefined"):
        pyopt.compile(parse(text))


def test_ctrl_c_stops_a_native_loop(tmp_path):
    (file := tmp_path / "endless.mlir").write_text(
        "llvm.func @printNewline()\n"
        "llvm.func @main() { llvm.call @printNewline() : () -> () llvm.br ^a ^a: llvm.br ^a }"
    )
    with subprocess.Popen(
        [RUN, file, "--native"],
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # `&` ignores it
    ) as process:
        assert process.stdout.readline() == b"\n"
        process.send_signal(signal.SIGINT)
        assert process.stdout.read() == b""  # which ends only when the child has gone too
        assert process.wait() == -signal.SIGINT


def test_without_llvmlite_the_message_says_what_to_install(tmp_path):
    (file := tmp_path / "empty.mlir").write_text("llvm.func @main() { llvm.return }")
    hide = "import sys; sys.modules['llvmlite'] = None; from pyopt.cli.run import main; main()"
    done = subprocess.run([sys.executable, "-c", hide, file, "--native"], capture_output=True)
    assert done.returncode == 2
    assert b"pip install 'llvmlite>=" in done.stderr


def test_an_aligned_constant_is_used_where_it_lies():
    numbers = np.arange(1 << 17, dtype="i4")
    value = WeightMemory().attribute(numbers, i32)
    assert value is DenseElementsAttr.from_bytes(value.type, numbers.tobytes())
    module = parse(f"""
      memref.global "private" constant @w : memref<{numbers.size}xi32> = dense<0>
      func.func @main() -> (index, memref<{numbers.size}xi32>) {{
        %w = memref.get_global @w : memref<{numbers.size}xi32>
        %at = memref.extract_aligned_pointer_as_index %w : memref<{numbers.size}xi32> -> index
        return %at, %w : index, memref<{numbers.size}xi32>
      }}""")
    module.regions[0].entry.first.initial_value = value
    address, contents = pyopt.compile(module).main()
    assert address == np.frombuffer(value.data).ctypes.data
    assert address % 64 == 0
    assert (contents == numbers).all()
    assert str(parse(str(module))) == str(module)


def test_a_large_constant_is_neither_written_to_nor_given_away():
    text = """
    func.func @weight_0(%i: index, %x: i32) -> (tensor<300xi32>, tensor<300xi32>) {
      %table = arith.constant dense<TABLE> : tensor<300xi32>
      %again = arith.constant dense<TABLE> : tensor<300xi32>
      %changed = tensor.insert %x into %again[%i] : tensor<300xi32>
      return %table, %changed : tensor<300xi32>, tensor<300xi32>
    }"""
    numbers = [*range(300)]
    function = pyopt.compile(parse(text.replace("TABLE", str(numbers)))).weight_0
    for index in 3, 4:
        table, changed = function(index, -1)
        assert table.tolist() == numbers
        assert changed.tolist() == [*numbers[:index], -1, *numbers[index + 1 :]]
        table[:] = 0


def test_a_resource_of_several_huge_pages_is_loaded_whole():
    numbers = np.arange(1_200_001, dtype="<i4")
    type = f"tensor<{numbers.size}xi32>"
    text = f"""
    func.func @main() -> {type} {{
      %all = arith.constant dense_resource<blob> : {type}
      return %all : {type}
    }}
    {{-# dialect_resources: {{builtin: {{blob: "0x04000000{numbers.tobytes().hex()}"}}}} #-}}"""
    assert np.array_equal(pyopt.compile(parse(text)).main(), numbers)

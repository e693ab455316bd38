"""What compiled code is linked with: its heap, its faults, its printing and its built-ins."""

import ctypes
import gc
import platform
import re
import resource
import runpy
import weakref
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import numpy as np
import pytest
from programs import parse

import pyopt
from pyopt.native import library
from pyopt.native.codegen import objects
from pyopt.native.codegen.jit import C_LIBRARY, Image
from pyopt.native.codegen.objects import Effort, make_object
from pyopt.runtime.target import Target

MEGABYTE = 1 << 20
FUNCTIONS = """
func.func @through_scratch(%size: index, %fill: i8, %ok: i1) -> i8 {
  %scratch = memref.alloc(%size) : memref<?xi8>
  call @fill(%scratch, %fill) : (memref<?xi8>, i8) -> ()
  cf.assert %ok, "not so"
  %c0 = arith.constant 0 : index
  %r = memref.load %scratch[%c0] : memref<?xi8>
  memref.dealloc %scratch : memref<?xi8>
  return %r : i8
}
func.func private @fill(%m: memref<?xi8>, %fill: i8) attributes {pyopt.kernel = {}} {
  linalg.fill ins(%fill : i8) outs(%m : memref<?xi8>)
  return
}
func.func @full(%size: index, %fill: i8) -> (memref<?xi8>, memref<*xi8>) {
  %r = memref.alloc(%size) : memref<?xi8>
  call @fill(%r, %fill) : (memref<?xi8>, i8) -> ()
  %any = memref.cast %r : memref<?xi8> to memref<*xi8>
  return %r, %any : memref<?xi8>, memref<*xi8>
}
func.func @halve(%m: memref<3xi4>) {
  %one = arith.constant 1 : i4
  affine.for %i = 0 to 2 {
    %x = affine.load %m[%i] : memref<3xi4>
    %half = arith.shrui %x, %one : i4
    affine.store %half, %m[%i] : memref<3xi4>
  }
  return
}
func.func @get(%x: tensor<?xi8> {bufferization.writable = false}) -> tensor<?xi8> {
  return %x : tensor<?xi8>
}
"""


@pytest.fixture(scope="module")
def compiled():
    return pyopt.compile(parse(FUNCTIONS))


def page_faults():
    return resource.getrusage(resource.RUSAGE_SELF).ru_minflt


@pytest.mark.parametrize("size", [MEGABYTE // 32, MEGABYTE])
def test_a_fault_leaks_nothing(compiled, size):
    for number in range(501):
        if number == 1:
            before = page_faults()
        with pytest.raises(pyopt.Fault, match=r":5:3: error: assertion failed: not so"):
            compiled.through_scratch(size, 1, False)
    assert page_faults() - before < 1500  # of 4,000 pages or more


def test_a_large_block_is_kept_for_the_next_call(compiled):
    compiled.through_scratch(100 * MEGABYTE, 1, True)
    before = page_faults()
    assert [compiled.through_scratch(100 * MEGABYTE, n, True) for n in range(4)] == [0, 1, 2, 3]
    assert page_faults() - before < 50


def test_running_out_of_memory_is_a_fault(compiled):
    with pytest.raises(pyopt.Fault, match="runs out of memory"):
        compiled.through_scratch(1 << 60, 1, True)


def test_calls_at_once_share_no_block_and_no_fault(compiled):
    def work(number):
        try:
            return compiled.through_scratch(MEGABYTE, number % 100, number % 3 > 0)
        except pyopt.Fault:
            return -1

    with ThreadPoolExecutor(4) as threads:
        got = list(threads.map(work, range(600)))
    assert got == [number % 100 if number % 3 else -1 for number in range(600)]


def test_results_outlast_later_calls_and_the_program():
    compiled = pyopt.compile(parse(FUNCTIONS))
    program = weakref.ref(compiled.full._program)
    results = [compiled.full(MEGABYTE, fill) for fill in range(3)]
    del compiled
    gc.collect()
    assert program() is None
    for fill, (ranked, unranked) in enumerate(results):
        assert (ranked == fill).all()
        ranked[:] = 9
        assert (unranked == fill).all()


def test_the_collector_may_free_code_that_a_fault_refers_to():
    def attempt():
        compiled = pyopt.compile(parse(FUNCTIONS))
        with pytest.raises(pyopt.Fault) as caught:  # which makes a cycle through this frame
            compiled.through_scratch(1, 1, False)
        assert "not so" in str(caught.value)
        return weakref.ref(compiled.full._program)

    programs = [attempt() for _ in range(2)]
    gc.collect()
    assert [each() for each in programs] == [None, None]


def test_llvm_keeps_nothing_of_an_object_that_it_has_made():
    class Statistics(ctypes.Structure):
        _fields_ = (("counts", ctypes.c_size_t * 10),)

    if not (statistics := getattr(C_LIBRARY, "mallinfo2", None)):
        pytest.skip("only glibc says how much of its heap is in use")
    statistics.restype = Statistics

    def in_use_after(times):
        for _ in range(times):
            make_object("define i32 @f(i32 %x) { ret i32 %x }", Effort.FULL, Target.host())
        gc.collect()
        return statistics().counts[7]

    before = in_use_after(3)
    assert (in_use_after(20) - before) / 20 < 20_000


def test_on_windows_the_message_says_that_machine_code_does_not_run():
    with patch("os.name", "nt"), pytest.raises(ImportError, match="machine code on Windows"):
        runpy.run_path(objects.__file__)


def test_narrow_integers_have_no_stray_bits(compiled):
    numbers = np.array([-2, 6, -3], "i1")
    compiled.halve(numbers)
    assert numbers.tolist() == [7, 3, -3]


def test_a_function_hides_a_method_and_gives_no_view_of_its_argument(compiled):
    given = np.arange(3, dtype="i1")
    got = compiled.get(given)
    assert got.tolist() == [0, 1, 2]
    assert not np.shares_memory(got, given)


def test_a_thread_local_variable_is_refused():
    text = """llvm.mlir.global thread_local @g(3 : i32) : i32
      llvm.func @main() -> i32 {
        %p = llvm.mlir.addressof @g : !llvm.ptr
        %v = llvm.load %p : !llvm.ptr -> i32
        llvm.return %v : i32
      }"""
    with pytest.raises(pyopt.CannotRun, match=r":1:1.*thread-local"):
        pyopt.compile(parse(text))


def test_abort_ends_only_the_call():
    text = (
        "llvm.func @abort()\nllvm.func @main() { llvm.call @abort() : () -> () llvm.unreachable }"
    )
    with pytest.raises(pyopt.Fault, match=r":2:.*calls abort"):
        pyopt.compile(parse(text)).main()


def test_a_link_error_names_the_symbol():
    code = make_object(
        "declare void @nowhere()\ndefine void @f() { call void @nowhere()\nret void }",
        Effort.LEAST,
        Target.host(),
    )
    with pytest.raises(pyopt.CannotRun, match="@nowhere is undefined"):
        Image([code], {}, ["f"])


@pytest.mark.skipif(platform.machine() != "x86_64", reason="only x86 may lack the instructions")
def test_f16_without_f16c():
    text = """define i32 @widen(i16 %x) {
      %h = bitcast i16 %x to half
      %f = fpext half %h to float
      %r = bitcast float %f to i32
      ret i32 %r
    }
    define i16 @narrow(i32 %x) {
      %f = bitcast i32 %x to float
      %h = fptrunc float %f to half
      %r = bitcast half %h to i16
      ret i16 %r
    }"""
    objects = [
        make_object(t, Effort.SCALAR, Target(cpu="x86-64")) for t in (text, library.source())
    ]
    image = Image(objects, {}, ["widen", "narrow"])
    widen = ctypes.CFUNCTYPE(ctypes.c_uint32, ctypes.c_uint16)(image.addresses["widen"])
    narrow = ctypes.CFUNCTYPE(ctypes.c_uint16, ctypes.c_uint32)(image.addresses["narrow"])
    wide = np.array([*map(widen, range(1 << 16))], "u4")
    np.testing.assert_array_equal(wide.view("f4"), np.arange(1 << 16, dtype="u2").view("f2"))
    ties = wide[::7, None] + np.array([0, 0xFFF, 0x1000, 0x1001], "u4")
    bits = np.concatenate(
        [ties.flat, np.random.default_rng(0).integers(1 << 32, size=30000, dtype="u4")]
    )
    with np.errstate(all="ignore"):
        wanted = bits.view("f4").astype("f2")
    np.testing.assert_array_equal(np.array([*map(narrow, bits.tolist())], "u2").view("f2"), wanted)


def test_every_element_type_prints_as_in_the_interpreter(capsys):
    tensors = {
        "I8": ("2xi8", "[65, 66]", "66"),
        "I16": ("2x0xi16", "", ""),
        "I32": ("i32", "-3", "4"),
        "I64": ("12xi64", "-1", "2"),
        "Ind": ("1x2x2xindex", "[[[1, -2], [3, 4]]]", "1"),
        "F16": ("2xf16", "[0.1, 0xFE00]", "0.1"),
        "BF16": ("2xbf16", "[0.1, -0.0]", "0.0"),
        "F32": ("2xf32", "[1.0000001, 0x7F800000]", "1.0"),
        "F64": ("2x1xf64", "[[1.0e-300], [2.5]]", "2.5"),
        "C32": ("2xcomplex<f32>", "[(1.0, 2.0), (1.0, -3.5)]", "(1.0, 2.0)"),
        "C64": ("1xcomplex<f64>", "(0.5, 2.0)", "(0.25, 2.0)"),
    }
    head, body = "", ""
    for name, (shape, first, second) in tensors.items():
        ranked, unranked = f"tensor<{shape}>", f"tensor<*x{re.sub(r'^([0-9]+x)*', '', shape)}>"
        read = unranked + ' {bufferization.access = "read"}'
        head += f"""func.func private @printMemref{name}({read})
          func.func private @verifyMemRef{name}({read}, {read}) -> i64
            attributes {{llvm.emit_c_interface}}\n"""
        for which, value in ("a", first), ("b", second):
            body += f"""%{which}.{name} = arith.constant dense<{value}> : {ranked}
              %{which}{name} = tensor.cast %{which}.{name} : {ranked} to {unranked}\n"""
        body += f"""call @printMemref{name}(%a{name}) : ({unranked}) -> ()
          %n{name} = call @verifyMemRef{name}(%a{name}, %b{name}) : ({unranked}, {unranked}) -> i64
          vector.print %n{name} : i64\n"""
    module, texts = parse(f"{head} func.func @main() {{ {body} return }}"), []
    for run in lambda: pyopt.run_function(module, "main"), pyopt.compile(module).main:
        run()
        arbitrary = r"0x[0-9a-f]+|strides = \[0, .\]"  # addresses, and an empty memref's strides
        texts.append([re.sub(arbitrary, "", each).splitlines() for each in capsys.readouterr()])
    assert texts[1][0] == texts[0][0]
    assert texts[1][1] == texts[0][1]
    assert all(texts[0])

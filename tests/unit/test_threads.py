"""Native runs on several threads."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import pyopt
from pyopt.native.llvm_ir import translate
from pyopt.runtime.target import Target

pytest.importorskip("llvmlite")

LAYER = """
func.func @main(%x: tensor<?x96xf32>, %w: tensor<96x200xf32>) -> tensor<?x200xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %rows = tensor.dim %x, %c0 : tensor<?x96xf32>
  %empty = tensor.empty(%rows) : tensor<?x200xf32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x200xf32>) -> tensor<?x200xf32>
  %product = linalg.matmul ins(%x, %w : tensor<?x96xf32>, tensor<96x200xf32>)
                           outs(%init : tensor<?x200xf32>) -> tensor<?x200xf32>
  %r = linalg.softmax dimension(1) ins(%product : tensor<?x200xf32>)
                                   outs(%empty : tensor<?x200xf32>) -> tensor<?x200xf32>
  return %r : tensor<?x200xf32>
}
"""

LOOPS = """
func.func private @omp_get_thread_num() -> i32

func.func @who(%out: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %out, %c0 : memref<?xi32>
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %me = func.call @omp_get_thread_num() : () -> i32
    memref.store %me, %out[%i] : memref<?xi32>
  }
  return
}

func.func @quotients(%in: memref<?xi64>) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %dividend = arith.constant 1000 : i64
  %n = memref.dim %in, %c0 : memref<?xi64>
  %sum = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%zero) -> i64 {
    %x = memref.load %in[%i] : memref<?xi64>
    %is_fine = arith.cmpi sge, %x, %zero : i64
    cf.assert %is_fine, "a divisor is negative"
    %quotient = arith.divsi %dividend, %x : i64
    scf.reduce(%quotient : i64) {
    ^bb0(%a: i64, %b: i64):
      %s = arith.addi %a, %b : i64
      scf.reduce.return %s : i64
    }
  }
  return %sum : i64
}

// The second loop reads what other threads wrote in the first, and the last follows no barrier.
func.func @in_turn(%a: memref<?xi64>, %b: memref<?xi64>, %c: memref<?xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %dividend = arith.constant 1000 : i64
  %n = memref.dim %a, %c0 : memref<?xi64>
  %last = arith.subi %n, %c1 : index
  omp.parallel {
    omp.wsloop schedule(guided) {
      omp.loop_nest (%i) : index = (%c0) to (%n) step (%c1) {
        %x = memref.load %a[%i] : memref<?xi64>
        %y = arith.divsi %dividend, %x : i64
        memref.store %y, %a[%i] : memref<?xi64>
        omp.yield
      }
    }
    omp.wsloop nowait schedule(guided) {
      omp.loop_nest (%i) : index = (%c0) to (%n) step (%c1) {
        %mirrored = arith.subi %last, %i : index
        %x = memref.load %a[%mirrored] : memref<?xi64>
        memref.store %x, %b[%i] : memref<?xi64>
        omp.yield
      }
    }
    omp.wsloop schedule(guided) {
      omp.loop_nest (%i) : index = (%c0) to (%last) step (%c1) {
        %x = memref.load %c[%i] : memref<?xi64>
        %y = arith.addi %x, %dividend : i64
        memref.store %y, %c[%i] : memref<?xi64>
        omp.yield
      }
    }
    omp.terminator
  }
  return
}
"""


def module_of(text, flag):
    module = pyopt.parse(text)
    pyopt.run_pass(module, flag)
    return module


@cache
def layer(threads):
    return pyopt.compile(module_of(LAYER, "optimize-for-cpu"), threads=threads).main


@cache
def loops(threads):
    return pyopt.compile(module_of(LOOPS, "convert-scf-to-openmp"), threads=threads)


def inputs(rows):
    rng = np.random.default_rng(rows)
    return rng.standard_normal((rows, 96), np.float32), rng.standard_normal((96, 200), np.float32)


def owners(compiled, count):
    compiled.who(out := np.full(count, -1, np.int32))
    return out.tolist()


def in_new_process(script):
    """It has the names of this file, and `threads()` counts the process's."""
    start = "from test_threads import *\nthreads = lambda: len(os.listdir('/proc/self/task'))\n"
    done = subprocess.run(
        [sys.executable, "-c", start + script],
        cwd=Path(__file__).parent,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("rows", [0, 1, 7, 301])
def test_results_do_not_depend_on_the_count(rows):
    x, w = inputs(rows)
    scores = np.exp(x.astype(float) @ w)
    alone = layer(1)(x, w)
    np.testing.assert_allclose(alone, scores / scores.sum(1, keepdims=True), 1e-3, 1e-6)
    for threads in 2, 5:
        assert layer(threads)(x, w).tobytes() == alone.tobytes()


def test_a_plain_loop_is_split_evenly():
    assert owners(loops(3), 8) == [0, 0, 0, 1, 1, 1, 2, 2]
    assert owners(loops(3), 2) == [0, 1]
    assert owners(loops(1), 2) == [0, 0]


def test_the_count_comes_from_the_keyword_the_variable_or_the_cores(monkeypatch):
    def count(threads=None):
        return len(set(owners(loops.__wrapped__(threads), 4096)))

    monkeypatch.setenv("OMP_NUM_THREADS", "5,2")
    assert (count(), count(3)) == (5, 3)
    monkeypatch.setenv("OMP_NUM_THREADS", "many")
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    try:
        assert count() == 1
    finally:
        os.sched_setaffinity(0, cores)
    with pytest.raises(ValueError, match="at least 1"):
        count(0)


@pytest.mark.parametrize("position", [0, 50, 99])
@pytest.mark.parametrize(("divisor", "message"), [(0, "divides by zero"), (-1, "is negative")])
def test_a_fault_in_any_thread_ends_only_the_call(position, divisor, message):
    quotients, divisors = loops(3).quotients, np.full(100, 10)
    divisors[position] = divisor
    with pytest.raises(pyopt.Fault, match=message):
        quotients(divisors)
    assert quotients(np.full(100, 10)) == 10000


def test_loops_in_one_region_wait_for_each_other_unless_one_faults():
    for count in range(1, 400, 7):
        a, b, c = np.arange(1, count + 1), np.zeros(count, int), np.zeros(count, int)
        loops(3).in_turn(a, b, c)
        assert b.tolist() == [1000 // n for n in range(count, 0, -1)]
        assert c.tolist() == [1000] * (count - 1) + [0]
        a[:], a[count // 2] = 1, 0
        with pytest.raises(pyopt.Fault, match="divides by zero"):
            loops(3).in_turn(a, b, c)


def test_python_threads_may_call_at_once():
    cases = [inputs(rows) for rows in range(100, 140)]
    with ThreadPoolExecutor(4) as callers:
        results = list(callers.map(layer(2), *zip(*cases, strict=True)))
    for case, result in zip(cases, results, strict=True):
        assert result.tobytes() == layer(1)(*case).tobytes()


CALLER = """
#include <stdio.h>
long quotients(long *, long *, long, long, long);
void in_turn(long *, long *, long, long, long, long *, long *, long, long, long,
             long *, long *, long, long, long);
int main(void) {
  long a[5] = {1, 2, 4, 5, 10}, b[5], c[5] = {0};
  printf("%ld ", quotients(a, a, 0, 5, 1));
  in_turn(a, a, 0, 5, 1, b, b, 0, 5, 1, c, c, 0, 5, 1);
  printf("%ld %ld %ld %ld", b[0], b[4], c[3], c[4]);
}
"""


@pytest.mark.skipif(not shutil.which("gcc"), reason="it needs GCC's libgomp")
def test_translated_code_links_with_fopenmp(tmp_path):
    from pyopt.native.codegen.objects import Effort, make_object

    pyopt.run_pass(module := module_of(LOOPS, "convert-scf-to-openmp"), "lower-to-llvm")
    (tmp_path / "loops.o").write_bytes(make_object(translate(module), Effort.LEAST, Target.host()))
    (tmp_path / "main.c").write_text(CALLER)
    command = "gcc -fopenmp main.c loops.o && OMP_NUM_THREADS=3 ./a.out"
    assert subprocess.check_output(command, shell=True, cwd=tmp_path) == b"2050 100 1000 1000 0"


@pytest.mark.skipif(not shutil.which("cc"), reason="it needs a C compiler")
def test_an_object_file_has_threads_of_its_own(tmp_path):
    from pyopt.compiling import export

    code, _ = export(module_of(LOOPS, "convert-scf-to-openmp"), Target.host())
    (tmp_path / "loops.o").write_bytes(code)
    (tmp_path / "main.c").write_text("""
        void _mlir_ciface_who(long *);
        int main(void) {
          int owners[100];
          _mlir_ciface_who((long[]){0, (long)owners, 0, 100, 1});
          return owners[99] + 1;
        }""")
    command = "cc main.c loops.o -lm -lpthread && OMP_NUM_THREADS=7 ./a.out"
    assert subprocess.run(command, shell=True, cwd=tmp_path).returncode == 7


def test_workers_start_when_needed_sleep_when_idle_and_start_anew_after_fork():
    in_new_process("""
import time
small = LAYER.replace("96", "24").replace("200", "16")
main = pyopt.compile(module_of(small, "optimize-for-cpu"), threads=3).main
time.sleep(0.05)  # for the thread that compiled to be gone
before = threads()
main(np.ones((4, 24)), np.ones((24, 16)))
assert threads() == before
main(np.ones((4000, 24)), np.ones((24, 16)))
assert threads() == before + 2

def states():
    return [each.read_text().split()[2] for each in Path("/proc/self/task").glob("*/stat")]
while states().count("R") > 1:
    time.sleep(0.01)

in_turn = loops(3).in_turn
if not (child := os.fork()):
    in_turn(np.full(9, 10), b := np.zeros(9, int), np.zeros(9, int))
    os._exit(0 if b.tolist() == [100] * 9 and threads() == 3 else 1)
assert os.waitpid(child, 0)[1] == 0
""")

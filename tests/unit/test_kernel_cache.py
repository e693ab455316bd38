"""Compiled kernels are kept between runs, and nothing that happens to them changes a result."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import pyopt
from pyopt import compiling
from pyopt.native.codegen.cache import SIZE_VARIABLE, Cache

PROGRAM = """
memref.global "private" constant @weights : memref<300xi32> = dense<WEIGHT>
func.func private @kernel(%x: i32) -> i32 attributes {pyopt.kernel = {place = "PLACE"}} {
  %weights = memref.get_global @weights : memref<300xi32>
  %w = affine.load %weights[299] : memref<300xi32>
  %r = arith.divsi %w, %x : i32
  return %r : i32
}
func.func @main(%x: i32) -> i32 {
  %r = call @kernel(%x) : (i32) -> i32
  return %r : i32
}
"""

# Folding would put an element of the table in the code, and bufferizing makes a global of the ones.
MODEL = """
func.func @main(%x: tensor<300xi32>) -> (i32, i32, tensor<300xi32>) {
  %c7 = arith.constant 7 : index
  %first = arith.constant dense<FIRST> : tensor<300xi32>
  %second = arith.constant dense<SECOND> : tensor<300xi32>
  %ones = arith.constant dense<1> : tensor<300xi32>
  %a = tensor.extract %first[%c7] : tensor<300xi32>
  %b = tensor.extract %second[%c7] : tensor<300xi32>
  %sum = arith.addi %first, %ones : tensor<300xi32>
  %r = arith.divsi %sum, %x : tensor<300xi32>
  return %a, %b, %r : i32, i32, tensor<300xi32>
}
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.delenv(SIZE_VARIABLE, raising=False)
    return tmp_path / "kernels"


@pytest.fixture
def build(folder, monkeypatch):
    """Gives the compiled function, and the names of the units that had to be lowered."""
    lower, lowered = compiling._lower, []

    def watched(unit, places):
        lowered.extend(unit.exports)
        lower(unit, places)

    def build(text=PROGRAM, weight=12, **options):
        lowered.clear()
        module = pyopt.parse(text.replace("WEIGHT", str(weight)))
        return pyopt.compile(module, **options).main, sorted(lowered)

    pyopt.parse(PROGRAM.replace("WEIGHT", "0"))
    monkeypatch.setattr(compiling, "_lower", watched)
    return build


@pytest.fixture
def splits(monkeypatch):
    """Has an item for each program that was not found whole."""
    split, seen = compiling._split, []
    monkeypatch.setattr(compiling, "_split", lambda parts: seen.append(parts) or split(parts))
    return seen


def model(first, second):
    text = MODEL.replace("FIRST", str([*range(first, first + 300)]))
    return text.replace("SECOND", str([*range(second, second + 300)]))


def key(number):
    return hashlib.sha256(str(number).encode()).hexdigest()


def test_only_what_has_changed_is_compiled_again(build):
    assert build()[1] == ["kernel", "main"]
    main, lowered = build("\n\n" + PROGRAM.replace("PLACE", "elsewhere"), weight=20)
    assert (main(4), lowered) == (5, [])
    with pytest.raises(pyopt.Fault, match=r":8:8: error: .* divides by zero"):
        main(0)
    main, lowered = build(PROGRAM.replace("divsi", "muli"))
    assert (main(4), lowered) == (48, ["kernel"])


def test_a_program_is_found_whole_with_other_weights_and_places(build, splits):
    build(model(0, 1000))
    main, _ = build("\n\n" + model(50, 2000))
    first, second, quotients = main(np.full(300, 2))
    assert (first, second, len(splits)) == (57, 2007, 1)
    assert quotients.tolist() == [n // 2 for n in range(51, 351)]
    with pytest.raises(pyopt.Fault, match=r":12:8: error: .* divides by zero"):
        main(np.zeros(300, int))


def test_weights_that_were_equal_may_differ(build):
    assert build(model(10, 10))[0](np.ones(300, int))[:2] == (17, 17)
    assert build(model(10, 20))[0](np.ones(300, int))[:2] == (17, 27)


def test_a_program_for_one_thread_is_not_taken_for_several(build, splits):
    for threads in 1, 2, 3, 1:
        build(threads=threads)
    assert len(splits) == 2


def test_a_damaged_entry_is_replaced(build, folder):
    build()
    first, *others = sorted(folder.glob("*/*"), key=lambda file: file.stat().st_size)
    for other in others:
        other.write_bytes(first.read_bytes())
    first.write_bytes(first.read_bytes()[:-1])
    main, lowered = build()
    assert (main(4), lowered) == (3, ["kernel", "main"])
    assert build()[1] == []


def test_a_folder_that_cannot_be_made_costs_only_time(build, folder):
    folder.write_text("a file")
    assert build()[0](4) == 3


def test_it_can_be_turned_off(build, folder, monkeypatch):
    build(cache=False)
    assert not folder.exists()
    build()
    monkeypatch.setenv(SIZE_VARIABLE, "0")
    assert build()[1] == ["kernel", "main"]


def test_the_entries_that_were_used_last_stay_within_the_limit(tmp_path):
    cache = Cache(tmp_path, limit := 1 << 20)
    for number in range(600):
        cache.put(key(number), bytes(4000))
        os.utime(cache._file(key(number)), (number, number))
        assert cache.get(key(0))
    assert limit // 2 < sum(file.stat().st_size for file in tmp_path.glob("*/*")) <= limit
    assert cache.get(key(599))


def test_writers_at_once_leave_whole_entries(tmp_path):
    def work(number):
        content = np.full(1000, number % 5).tobytes()
        cache = Cache(tmp_path, 1 << 20)
        cache.put(key(number % 5), content)
        return cache.get(key(number % 5)) in (content, None)

    with ThreadPoolExecutor(4) as threads:
        assert all(threads.map(work, range(200)))

"""A long-lived process levels off."""

import gc

import pyopt
from pyopt.ir.types import TensorType, f32


def live_objects_after(numbers):
    for n in numbers:
        type = f"tensor<{n}xf32>"
        str(pyopt.parse(f"func.func @f{n}(%a: {type}) -> {type} {{ return %a : {type} }}"))
    gc.collect()
    return sum(isinstance(each, TensorType) for each in gc.get_objects())


def test_the_types_of_old_modules_are_let_go():
    before = live_objects_after([])
    assert live_objects_after(range(10**6, 10**6 + 3000)) < before + 1500


def test_a_type_that_is_still_in_use_keeps_its_identity():
    kept = TensorType((123, 456), f32)
    for size in range(5000):
        TensorType((size,), f32)
    assert TensorType((123, 456), f32) is kept

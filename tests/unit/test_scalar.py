"""Python's operators on a `Scalar` emit ops that compute what they say."""

import numpy as np
import pytest

import pyopt
from pyopt.builders import Function, Scalar
from pyopt.ir.types import bf16, f32, i8, i32, index

INTEGERS = np.array([-128, -7, 0, 5, 127], np.int8)
BYTES = INTEGERS.view(np.uint8)
FLOATS = np.array([-2.5, -0.5, 0, 1, 100], np.float32)


@pytest.mark.parametrize(
    ("input", "formula", "expected"),
    [
        (INTEGERS, lambda x: 1 - x * 2, 1 - INTEGERS * 2),
        (INTEGERS, lambda x: x / 2, [-64, -3, 0, 2, 63]),
        (INTEGERS, lambda x: x % 2, [0, -1, 0, 1, 1]),
        (INTEGERS, lambda x: x.unsigned / 2, BYTES // 2),
        (INTEGERS, lambda x: x >> 1 ^ ~x, INTEGERS >> 1 ^ ~INTEGERS),
        (INTEGERS, lambda x: x.unsigned >> 4 | 1, BYTES >> 4 | 1),
        (INTEGERS, lambda x: x.like(6) < x.unsigned, BYTES > 6),
        (INTEGERS, lambda x: x.clamp(-5, 6), INTEGERS.clip(-5, 6)),
        (INTEGERS, lambda x: x.unsigned.cast(f32), BYTES),
        (INTEGERS, lambda x: (x.cast(index) + 200).cast(f32), INTEGERS.astype(int) + 200),
        (FLOATS, lambda x: (x < 0).select(x * 0.5, 3), [-1.25, -0.25, 3, 3, 3]),
        (FLOATS, lambda x: (x > 0).cast(i8), [0, 0, 0, 1, 1]),
        (FLOATS, lambda x: (x.bitcast(i32) & 0x7FFFFFFF).bitcast(f32), abs(FLOATS)),
        (FLOATS, lambda x: x.fma(2, x).cast(bf16).cast(f32).max(0), [0, 0, 0, 3, 300]),
    ],
)
def test_formulas_on_vectors(input, formula, expected):
    function = Function("main", "vector<5xi8>" if input is INTEGERS else "vector<5xf32>")
    result = formula(Scalar(function.builder, function.op.body.arguments[0]))
    module = function.returns(pyopt.builders.Shaped(function.builder, result.value))
    np.testing.assert_array_equal(pyopt.run_function(module, None, input)[0], expected)


def test_mistakes():
    function = Function("main", "f32", "i32")
    x, n = (Scalar(function.builder, each) for each in function.op.body.arguments)
    with pytest.raises(ValueError, match="not a value of the type 'i32'"):
        n * 0.5
    with pytest.raises(ValueError, match="shl on 'f32'"):
        x << 1
    with pytest.raises(TypeError, match="plain numbers have no type"):
        (x < 0).select(1, 2)

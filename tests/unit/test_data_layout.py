"""The data layout is LLVM's."""

import pytest

import pyopt
from pyopt.ir.data_layout import footprint, store_size


@pytest.mark.parametrize(
    ("text", "size", "alignment"),
    [
        ("i1", 1, 1),
        ("i24", 4, 4),
        ("i264", 48, 16),
        ("index", 8, 8),
        ("f80", 16, 16),
        ("complex<f32>", 8, 4),
        ("vector<f16>", 2, 2),
        ("vector<16xi1>", 2, 2),
        ("vector<2x3xf32>", 32, 16),
        ("!llvm.ptr", 8, 8),
        ("!llvm.array<3 x i24>", 12, 4),
        ("!llvm.struct<(i8, i64, i8)>", 24, 8),
        ("!llvm.struct<packed (i8, i64, i8)>", 10, 1),
    ],
)
def test_size_and_alignment(text, size, alignment):
    assert footprint(pyopt.parse_type(text)) == (size, alignment)


def test_the_store_size_has_no_padding():
    assert store_size(pyopt.parse_type("vector<3xf32>")) == 12

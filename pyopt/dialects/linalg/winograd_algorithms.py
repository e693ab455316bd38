"""Winograd's F(m, r) gives m outputs of a filter of r with only m + r - 1 multiplications:

outputs = scale * output @ ((filter @ weights) * (input @ samples))
"""

from collections.abc import Sequence
from typing import NamedTuple

Matrix = Sequence[Sequence[float]]


class Algorithm(NamedTuple):
    filter: Matrix
    input: Matrix
    output: Matrix
    scale: int  # undoes the factors that keep the matrices' entries small

    @property
    def m(self) -> int:
        return len(self.output)

    @property
    def r(self) -> int:
        return len(self.filter[0])

    @property
    def tile(self) -> int:
        return self.m + self.r - 1


def _matrix(denominator: int, rows: str) -> Matrix:
    return [[int(entry) / denominator for entry in row.split()] for row in rows.split(";")]


ALGORITHMS = {
    "F_2_3": Algorithm(
        _matrix(2, "-2 0 0; 1 -1 1; 1 1 1; 0 0 2"),
        _matrix(1, "-1 0 1 0; 0 -1 1 0; 0 1 1 0; 0 -1 0 1"),
        _matrix(1, "1 1 1 0; 0 -1 1 1"),
        scale=1,
    ),
    "F_4_3": Algorithm(
        _matrix(12, "12 0 0; -4 4 -4; -4 -4 -4; 1 -2 4; 1 2 4; 0 0 12"),
        _matrix(
            16,
            "4 0 -5 0 1 0; 0 4 -4 -1 1 0; 0 -4 -4 1 1 0;0 4 -2 -4 2 0; 0 -4 -2 4 2 0; 0 4 0 -5 0 1",
        ),
        _matrix(8, "1 2 2 1 1 0; 0 -2 2 -2 2 0; 0 2 2 4 4 0; 0 -2 2 -8 8 4"),
        scale=32,
    ),
    "F_2_5": Algorithm(
        _matrix(
            60,
            "60 0 0 0 0; 10 -10 10 -10 10; -10 -10 -10 -10 -10;"
            "-16 8 -4 2 -1; 1 2 4 8 16; 0 0 0 0 60",
        ),
        _matrix(
            16,
            "2 3 -4 -3 2 0; 0 2 1 -5 2 0; 0 -2 -5 -1 2 0;"
            "0 4 -2 -4 2 0; 0 -2 -4 2 4 0; 0 2 3 -4 -3 2",
        ),
        _matrix(2, "1 2 2 4 2 0; 0 -2 2 -2 4 1"),
        scale=16,
    ),
}

"""Three ways to declare an op: pyopt --load-pass-plugin=custom_ops.py custom_ops.mlir"""

import numpy as np

from pyopt import Operation, Value, kernel
from pyopt.ops import (
    FLOAT_LIKE,
    I64,
    Effect,
    Formula,
    NamedOp,
    Operand,
    Property,
    Result,
    UnaryForm,
    fold,
    same_operands_and_result_type,
)


class Relu(UnaryForm, name="toy.relu"):
    """In a form that exists: `%y = toy.relu %x : f32`."""

    operand = Operand(FLOAT_LIKE)


@fold
def relu_of_relu(op: Relu) -> Value | None:
    return op.operand if op.operand.defined_by(Relu) else None


@kernel()
def run_relu(op: Relu, numbers: np.ndarray) -> np.ndarray:
    return numbers.clip(min=0)


class Power(Operation, name="toy.power"):
    """In generic form: `%y = "toy.power"(%x) <{exponent = 3}> : (f32) -> f32`."""

    effects = Effect.NONE
    traits = (same_operands_and_result_type,)

    base = Operand(FLOAT_LIKE)
    exponent = Property(I64)
    result = Result()

    def verify_self(self) -> None:
        if self.exponent < 0:
            raise self.error("needs an exponent that is not negative")


@kernel()
def run_power(op: Power, numbers: np.ndarray) -> np.ndarray:
    return numbers**op.exponent


class Distances(NamedOp, name="toy.distances"):
    """A named linalg op. Its syntax, verifier, execution, tiling and fusion follow from this."""

    formula = Formula("D[i, j] += square(A[i, k] - B[j, k])")

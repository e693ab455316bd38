"""What the ops compute. With these, `pyopt-run` runs Toy, and `--check-semantics` checks passes."""

import numpy as np
from toy_ops import Add, Arithmetic, Call, Cast, Constant, Print, Put, Transpose

import pyopt


@pyopt.meaning
def run_constant(op: Constant) -> np.ndarray:
    return pyopt.to_numpy(op.value)


@pyopt.meaning
def run_cast(op: Cast, array: np.ndarray) -> np.ndarray:
    return array


@pyopt.meaning
def run_transpose(op: Transpose, array: np.ndarray) -> np.ndarray:
    return array.T


@pyopt.meaning
def run_arithmetic(op: Arithmetic, lhs: np.ndarray, rhs: np.ndarray) -> np.ndarray:
    if lhs.shape != rhs.shape:
        raise pyopt.Fault(f"gets the shapes {list(lhs.shape)} and {list(rhs.shape)}")
    return lhs + rhs if isinstance(op, Add) else lhs * rhs


@pyopt.meaning
def run_call(op: Call, *arguments: np.ndarray, run: pyopt.Run) -> np.ndarray:
    [result] = run.call(op.callee, *arguments)
    return result


@pyopt.meaning
def run_put(op: Put, number: np.ndarray, *, run: pyopt.Run) -> None:
    run.print(f"{number:g} ", number)


@pyopt.meaning
def run_print(op: Print, array: np.ndarray, *, run: pyopt.Run) -> None:
    array = np.atleast_1d(array)
    for row in np.ndindex(array.shape[:-1]):
        run.print("".join(f"{number:g} " for number in array[row]) + "\n", array[row])

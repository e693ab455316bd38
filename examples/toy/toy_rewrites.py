"""Rewrites within Toy: folds, a canonical pattern, and shape inference."""

from toy_ops import Cast, Computation, Transpose, f64, shape_of

import pyopt
from pyopt import Attribute, Decline, Operation, Replacement, Rewriter, Value, ops


@ops.fold
def cast_to_the_same_type(op: Cast) -> Value | None:
    return op.source if op.source.type is op.result.type else None


@ops.fold
def transpose_of_constant(op: Transpose) -> Attribute | None:
    if not isinstance(op.source.constant, pyopt.DenseElementsAttr) or shape_of(op.result) is None:
        return None
    return pyopt.from_numpy(pyopt.to_numpy(op.source.constant).T)


@ops.canonical
def transpose_twice(op: Transpose, rewriter: Rewriter) -> Replacement:
    """transpose(transpose(x)) -> x"""
    inner = pyopt.producer(op.source, Transpose)
    return Cast.create(inner.source, op.result.type)


@pyopt.pattern
def infer_shape(op: Computation, rewriter: Rewriter) -> None:
    """(tensor<2x3xf64>) -> tensor<*xf64> becomes (tensor<2x3xf64>) -> tensor<3x2xf64>"""
    shapes = [shape_of(operand) for operand in op.operands]
    if shape_of(op.result) is not None:
        raise Decline("the shape is known")
    if None in shapes:
        raise Decline("an operand's shape is unknown")
    if not all(user.name.startswith("toy.") for user in op.result.users):
        raise Decline("an op of another dialect relies on the type")
    rewriter.set_type(op.result, pyopt.TensorType(op.result_shape(*shapes), f64))


class InferShapes(pyopt.Pass, name="toy-infer-shapes"):
    """Give each result the shape that follows from its operands."""

    def run(self, root: Operation) -> None:
        pyopt.apply_greedily(root, [infer_shape])

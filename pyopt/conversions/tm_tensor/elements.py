"""Loops that read and write tensors one element at a time."""

from collections.abc import Callable, Sequence

from pyopt.dialects import tensor, tm_tensor
from pyopt.dialects.scalar import Scalar
from pyopt.dialects.scf.builders import if_else
from pyopt.dialects.scf.nests import for_nest
from pyopt.ir import Mixed, Value
from pyopt.rewrite import Builder

Position = Sequence[Value]


def for_each(
    builder: Builder,
    sizes: Sequence[Mixed],
    inits: Sequence[Value],
    step: Callable[..., Sequence[Value]],
) -> Sequence[Value]:
    """Carries values through `step(builder, position, *values)`, in row-major order."""
    zero, one = builder.constant(0), builder.constant(1)
    loops = for_nest(builder, [(zero, builder.as_value(size), one) for size in sizes], inits)
    position, inner = [loop.induction_variable for loop in loops], loops[-1]
    body = builder.before(inner.terminator)
    inner.terminator.set_operands(step(body, position, *inner.iter_args))
    return loops[0].results


def either(condition: Scalar, if_true: Value, otherwise: Callable[[Builder], Value]) -> Value:
    """Unlike a select, this computes the second value only if it is needed."""
    [result] = if_else(
        condition.builder,
        condition.value,
        [if_true.type],
        lambda _: [if_true],
        lambda inside: [otherwise(inside)],
    )
    return result


def moved(position: Position, dim: int, index: Scalar) -> Position:
    return [*position[:dim], index.value, *position[dim + 1 :]]


def read(builder: Builder, source: Value, position: Position) -> Value:
    return builder.emit(tensor.Extract.create(source, position))


def write(builder: Builder, element: Value, dest: Value, position: Position) -> Value:
    return builder.emit(tensor.Insert.create(element, dest, position))


def apply_body(builder: Builder, op: tm_tensor.WithBody, arguments: Sequence[Value]) -> Value:
    return builder.clone_body(op.body, arguments)[0]

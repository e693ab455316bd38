"""The ops of Toy, a language of arrays of floats whose functions take any shape."""

from collections.abc import Mapping
from typing import Self

import pyopt
from pyopt import Attribute, Operation, Type, Value, ops
from pyopt.dialects import func

f64 = pyopt.FloatType("f64")

Shape = tuple[int, ...]


def shape_of(value: Value) -> Shape | None:
    """None until it has been inferred."""
    return value.type.shape if isinstance(value.type, pyopt.TensorType) else None


def is_array(type: Type) -> bool:
    is_static = isinstance(type, pyopt.TensorType) and type.is_static
    return (is_static or isinstance(type, pyopt.UnrankedTensorType)) and type.element is f64


ARRAY = ops.TypeConstraint("a static or unranked tensor of f64", is_array)


class Constant(ops.CustomOp, name="toy.constant"):
    """An array that is written out."""

    syntax = "attr-dict $value"
    effects = ops.Effect.NONE
    traits = (ops.derived("the result has the value's type", result=lambda value: value.type),)

    value = ops.Property(ops.attribute_kind(pyopt.DenseElementsAttr, "dense elements"))
    result = ops.Result(ARRAY)

    @property
    def constant_value(self) -> Attribute:
        return self.value

    @classmethod
    def materialize(cls, value: Attribute, type: Type) -> Self | None:
        return cls.create(value) if value.type is type else None


class Computation(ops.CustomOp):
    """A family: the ops whose result's shape follows from their operands' shapes."""

    syntax = "operands attr-dict `:` functional-type(operands, results)"
    effects = ops.Effect.NONE

    result = ops.Result(ARRAY)

    def result_shape(self, *shapes: Shape) -> Shape:
        return shapes[0]

    def verify_self(self) -> None:
        shapes, result = [shape_of(each) for each in self.operands], shape_of(self.result)
        if len(set(shapes) - {None}) > 1:
            raise self.error("needs operands of one shape")
        if None not in [*shapes, result] and result != (wanted := self.result_shape(*shapes)):
            raise self.error(f"must give the shape {list(wanted)}")


class Cast(Computation, name="toy.cast"):
    """The same array, with its shape known or forgotten."""

    source = ops.Operand(ARRAY)


class Transpose(Computation, name="toy.transpose"):
    """Reverses the order of the dimensions."""

    source = ops.Operand(ARRAY)

    def result_shape(self, shape: Shape) -> Shape:
        return shape[::-1]


class Arithmetic(Computation):
    is_commutative = True

    lhs = ops.Operand(ARRAY)
    rhs = ops.Operand(ARRAY)


class Add(Arithmetic, name="toy.add"):
    """Adds element by element."""


class Mul(Arithmetic, name="toy.mul"):
    """Multiplies element by element."""


class Call(ops.CustomOp, ops.CallLike, name="toy.call"):
    """Calls a function with arrays of any shape, which `func.call` does not allow."""

    syntax = "$callee `(` $arguments `)` attr-dict `:` functional-type(operands, results)"

    callee = ops.Property(ops.SYMBOL_NAME)
    arguments = ops.Operands(ARRAY)
    result = ops.Result(ARRAY)

    @property
    def callee_name(self) -> str:
        return self.callee

    def verify_symbol_uses(self, symbols: Mapping[str, Operation]) -> None:
        if not isinstance(function := symbols.get(self.callee), func.Func):
            raise self.error(f"calls @{self.callee}, which is no function")
        type = function.function_type
        if (len(type.inputs), len(type.results)) != (len(self.arguments), 1):
            raise self.error(f"does not fit the type of @{self.callee}")


@ops.materialize_call_conversion
def cast_for_call(call: Call, value: Value, type: Type) -> Operation | None:
    return Cast.create(value, type) if is_array(value.type) and is_array(type) else None


class Print(ops.CustomOp, name="toy.print"):
    """Prints an array, a row on each line."""

    syntax = "$array attr-dict `:` type($array)"

    array = ops.Operand(ARRAY)


class Put(ops.CustomOp, name="toy.put"):
    """Prints a number and a space. It is what is left of `toy.print` in loops."""

    syntax = "$number attr-dict"

    number = ops.Operand(ops.exactly(f64))

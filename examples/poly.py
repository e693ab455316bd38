"""A dialect of polynomials, whole: pyopt --load-pass-plugin=poly.py poly.mlir --canonicalize"""

from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np

import pyopt
from pyopt import (
    Attribute,
    Operation,
    Replacement,
    Rewriter,
    TensorType,
    Type,
    Value,
    ops,
)
from pyopt import builders as b
from pyopt.dialects import arith, scf, tensor

i32 = pyopt.IntegerType(32)


# A type and an attribute.


class Poly(ops.DialectType, name="poly.poly"):
    """`!poly.poly<10>` has ten coefficients of 32 bits, and takes x^10 to be 1."""

    syntax = "`<` $size `>`"

    size: int

    def verify(self) -> None:
        if self.size < 1:
            raise ValueError("a polynomial needs at least one coefficient")

    @property
    def representation(self) -> Type:
        return TensorType((self.size,), i32)


class Coefficients(ops.DialectAttr, name="poly.coefficients"):
    """`#poly.coefficients<1, 0, 2>` is 1 + 2x^2."""

    syntax = "`<` $values `>`"

    values: tuple[int, ...]


POLY = ops.instance_of(Poly, "a polynomial")
I32 = ops.exactly(i32)


# Ops.


class Constant(ops.CustomOp, name="poly.constant"):
    syntax = "$value attr-dict `:` type($result)"
    effects = ops.Effect.NONE

    value = ops.Property(ops.attribute_kind(Coefficients, "coefficients"))
    result = ops.Result(POLY)

    def verify_self(self) -> None:
        if len(self.value.values) != self.result.type.size:
            raise self.error(f"needs {self.result.type.size} coefficients")

    @property
    def constant_value(self) -> Attribute:
        return self.value

    @classmethod
    def materialize(cls, value: Attribute, type: Type) -> Self | None:
        return cls.build(value=value, result=type) if isinstance(value, Coefficients) else None


class Arithmetic(ops.CustomOp):
    syntax = "$lhs `,` $rhs attr-dict `:` type($result)"
    effects = ops.Effect.NONE
    traits = (ops.same_operands_and_result_type,)

    lhs = ops.Operand(POLY)
    rhs = ops.Operand(POLY)
    result = ops.Result(POLY)


class Add(Arithmetic, name="poly.add"):
    is_commutative = True


class Sub(Arithmetic, name="poly.sub"):
    pass


class Mul(Arithmetic, name="poly.mul"):
    is_commutative = True


class Eval(ops.CustomOp, name="poly.eval"):
    syntax = "$poly `at` $point attr-dict `:` type($poly)"
    effects = ops.Effect.NONE

    poly = ops.Operand(POLY)
    point = ops.Operand(I32)
    result = ops.Result(I32)


class Yield(ops.ForwardingForm, name="poly.yield"):
    is_terminator = True
    parents = ("poly.repeat",)
    effects = ops.Effect.NONE

    value = ops.Operand(POLY)


class Repeat(ops.CustomOp, ops.LoopLike, ops.RegionBranch, name="poly.repeat"):
    """Its answers to two interfaces get it hoisting and constant propagation, and verify it."""

    syntax = "$count `times` `from` $init `:` type($init) $body attr-dict"
    traits = (ops.all_types_match("init", "result"),)

    count = ops.Operand(ops.INDEX)
    init = ops.Operand(POLY)
    result = ops.Result(POLY)
    body = ops.SubRegion(blocks="one")

    def flows(self) -> list[ops.Flow]:
        block = self.body.entry
        return [
            ops.Flow(source, start, target, inputs)
            for source, start in ((self, 1), (block.terminator, 0))
            for target, inputs in ((self.body, block.arguments), (None, self.results))
        ]


# What the ops mean, for `pyopt-run` and `--check-semantics`.


@pyopt.meaning
def run_constant(op: Constant) -> np.ndarray:
    return np.array([i32.wrap(each) for each in op.value.values])


@pyopt.meaning
def run_arithmetic(op: Arithmetic, lhs: np.ndarray, rhs: np.ndarray) -> np.ndarray:
    if isinstance(op, Mul):
        return sum(factor * np.roll(rhs, power) for power, factor in enumerate(lhs))
    return lhs + rhs if isinstance(op, Add) else lhs - rhs


@pyopt.meaning
def run_eval(op: Eval, poly: np.ndarray, point: np.ndarray) -> int:
    return i32.wrap(sum(int(each) * int(point) ** power for power, each in enumerate(poly)))


@pyopt.meaning
def run_repeat(op: Repeat, count: np.ndarray, poly: np.ndarray, body: Callable[..., Any]) -> Any:
    for _ in range(count):
        [poly] = body(poly)
    return poly


# A fold and a canonical pattern.


@ops.fold
def of_constants(op: Arithmetic) -> Attribute | None:
    constants = [operand.constant for operand in op.operands]
    if not all(isinstance(each, Coefficients) for each in constants):
        return None
    exact = run_arithmetic(op, *(np.array(each.values, object) for each in constants))
    return Coefficients(tuple(map(i32.wrap, exact)))


@ops.canonical
def difference_of_squares(op: Sub, rewriter: Rewriter) -> Replacement:
    """x * x - y * y -> (x + y) * (x - y)"""
    squares = [pyopt.producer(operand, Mul) for operand in op.operands]
    if any(each.lhs is not each.rhs for each in squares):
        raise pyopt.Decline("a product is not a square")
    if not all(each.result.has_one_use for each in squares):
        raise pyopt.Decline("a square is needed elsewhere")
    x, y = (each.lhs for each in squares)
    return Mul.create(rewriter.emit(Add.create(x, y)), rewriter.emit(Sub.create(x, y)))


# A lowering, after which every pass of pyopt's applies.


@pyopt.pattern
def lower_constant(op: Constant, converter: pyopt.Converter) -> Replacement:
    numbers = [converter.emit(arith.Constant.of(i32.wrap(each), i32)) for each in op.value.values]
    return tensor.FromElements.create(numbers)


@pyopt.pattern
def lower_arithmetic(op: Arithmetic, converter: pyopt.Converter) -> Replacement:
    lhs, rhs = converter.values(op.operands)
    if not isinstance(op, Mul):
        return (arith.AddI if isinstance(op, Add) else arith.SubI).create(lhs, rhs)
    size, (k, i) = op.result.type.size, b.loops(2)
    factors = [b.Shaped(converter, lhs)[i], b.Shaped(converter, rhs)[(k - i + size) % size]]
    out = b.New(lhs.type, fill=0)[k]
    return b.generic(factors, out, lambda x, y, sum: sum + x * y).value


@pyopt.pattern
def lower_eval(op: Eval, converter: pyopt.Converter) -> Replacement:
    """By Horner's rule."""
    poly, sum = converter.value(op.poly), converter.emit(arith.Constant.of(0, i32))
    for power in reversed(range(op.poly.type.size)):
        place = converter.emit(arith.Constant.of(power))
        term = converter.emit(tensor.Extract.create(poly, [place]))
        sum = converter.emit(arith.MulI.create(sum, op.point))
        sum = converter.emit(arith.AddI.create(sum, term))
    return sum


@pyopt.pattern
def lower_repeat(op: Repeat, converter: pyopt.Converter) -> Sequence[Value]:
    """To a loop on polynomials, whose types the structural patterns then change."""
    zero, one = (converter.emit(arith.Constant.of(each)) for each in (0, 1))
    loop = converter.insert(scf.For.create(zero, op.count, one, [op.init]))
    converter.before(loop.terminator).inline(op.body.entry, loop.iter_args)
    end = loop.terminator.previous
    loop.terminator.set_operand(0, end.value)
    converter.erase(end)
    return loop.results


class PolyToTensor(pyopt.Pass, name="poly-to-tensor"):
    """Hold each polynomial as a tensor of its coefficients."""

    def run(self, root: Operation) -> None:
        patterns = [lower_constant, lower_arithmetic, lower_eval, lower_repeat]
        pyopt.convert(
            root,
            [*patterns, *pyopt.structural_patterns],
            lambda type: type.representation,
            must_go=lambda op: op.name.startswith("poly."),
        )

"""Floats with Python's operators, so that a formula reads as in a textbook."""

from __future__ import annotations

from pyopt.dialects import arith, math
from pyopt.ir import Operation, Value
from pyopt.rewrite import Builder


class Real:
    """Each operation emits an op. A comparison gives the value of the condition."""

    def __init__(self, builder: Builder, value: Value) -> None:
        self.builder, self.value = builder, value

    def like(self, other: Real | float) -> Real:
        if isinstance(other, Real):
            return other
        return Real(self.builder, self.builder.emit(arith.Constant.of(other, self.value.type)))

    def apply(self, kind: type[Operation], *others: Real | float) -> Real:
        operands = [self.value, *(self.like(each).value for each in others)]
        return Real(self.builder, self.builder.emit(kind(operands, [self.value.type])))

    def compare(self, predicate: str, other: Real | float) -> Value:
        return self.builder.emit(arith.CmpF.create(predicate, self.value, self.like(other).value))

    def unless(self, condition: Value, other: Real | float) -> Real:
        """`other if condition else self`"""
        choice = arith.Select.create(condition, self.like(other).value, self.value)
        return Real(self.builder, self.builder.emit(choice))

    def __add__(self, other: Real | float) -> Real:
        return self.apply(arith.AddF, other)

    def __sub__(self, other: Real | float) -> Real:
        return self.apply(arith.SubF, other)

    def __mul__(self, other: Real | float) -> Real:
        return self.apply(arith.MulF, other)

    def __truediv__(self, other: Real | float) -> Real:
        return self.apply(arith.DivF, other)

    def __neg__(self) -> Real:
        return self.apply(arith.NegF)

    def __abs__(self) -> Real:
        return self.apply(math.AbsF)

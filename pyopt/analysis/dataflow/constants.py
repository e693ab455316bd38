"""Wegman and Zadeck's conditional constant propagation. What each op computes, its folds say."""

from collections.abc import Sequence
from typing import Literal

from pyopt.analysis.dataflow.forward import ForwardAnalysis
from pyopt.ir import Attribute, Operation, Value
from pyopt.rewrite import fold_assuming

Constant = Attribute | Literal["varies"]


class ConstantPropagation(ForwardAnalysis[Constant]):
    """`constant(value)` is what a value is whenever it is computed, if that is always the same."""

    unknown = "varies"

    def constant(self, value: Value) -> Attribute | None:
        return fact if isinstance(fact := self[value], Attribute) else None

    def transfer(self, op: Operation, operands: Sequence[Constant]) -> Sequence[Constant] | None:
        if op.constant_value is not None:
            return [op.constant_value]
        folded = fold_assuming(op, list(map(self.constant, op.operands)), revising=False)
        if not folded:
            return None
        return [each if isinstance(each, Attribute) else self[each] or "varies" for each in folded]

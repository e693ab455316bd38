"""The ranges of all values at once, carried through branches, loops and calls."""

from collections import Counter
from collections.abc import Hashable, Sequence

from pyopt.analysis.dataflow import ConstantPropagation
from pyopt.analysis.dataflow.forward import ForwardAnalysis
from pyopt.analysis.ranges.integers import IntegerRange
from pyopt.analysis.ranges.ops import counter_range, result_range, width_of
from pyopt.dialects import affine
from pyopt.ir import Attribute, Mixed, Operation, Value
from pyopt.ir.interfaces import LoopLike

_MOST_WIDENINGS = 16  # of one value's range, before it is given up


class RangePropagation(ForwardAnalysis[IntegerRange]):
    """It sees as much as upstream's does, so not into affine.min, affine.max or affine.parallel."""

    unknown = IntegerRange.any(0)

    def __init__(self, root: Operation) -> None:
        self._constants = ConstantPropagation(root)
        self._widenings = Counter[Value]()
        self._counters: set[Value] = set()
        super().__init__(root)

    def constant(self, value: Value) -> Attribute | None:
        known = self[value]
        return self._constants.constant(value) if known and known.constant is not None else None

    def transfer(
        self, op: Operation, operands: Sequence[IntegerRange]
    ) -> Sequence[IntegerRange] | None:
        found = None if isinstance(op, affine.Extremum) else result_range(op, operands)
        return [found] if found else None

    def visit(self, op: Operation) -> None:
        if isinstance(op, LoopLike) and not isinstance(op, affine.Parallel):
            for variable, *bounds, _ in op.counters():
                self._counters.add(variable)
                lower, upper = (self._bound(each, width_of(variable)) for each in bounds)
                is_signed = not getattr(op, "is_unsigned", False)
                if lower and upper and (found := counter_range(lower, upper, is_signed)):
                    self.merge(variable, found)
        super().visit(op)

    def _bound(self, bound: Mixed | None, width: int) -> IntegerRange | None:
        if isinstance(bound, Value):
            return self[bound]
        return IntegerRange.any(width) if bound is None else IntegerRange.exactly(bound, width)

    def join(self, first: IntegerRange, second: IntegerRange) -> IntegerRange:
        return first.union(second)

    def merge(self, key: Hashable, fact: IntegerRange) -> None:
        """A range that grows with each turn of a loop would take as long to settle as the loop."""
        assert isinstance(key, Value)
        if fact is self.unknown and key in self._counters:
            return
        anything, old = IntegerRange.any(width_of(key)), self._facts.get(key)
        fact = fact if fact.width == anything.width else anything
        if old and old.union(fact) != old:
            self._widenings[key] += 1
            is_computed = key.owner is not None and not key.owner.regions
            is_yielded = is_computed and any(user.is_terminator for user in key.users)
            fact = anything if is_yielded or self._widenings[key] > _MOST_WIDENINGS else fact
        super().merge(key, fact)

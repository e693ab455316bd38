"""Which values and ops anything observable depends on. Facts travel against the flow of values."""

from collections.abc import Iterable

from pyopt.analysis.dataflow.passages import Passages
from pyopt.analysis.dataflow.solver import Solver
from pyopt.ir import Operation, Value
from pyopt.ir.interfaces import CallableLike


class Liveness(Solver[bool]):
    """Everything is presumed dead until shown not to be, so a cycle cannot keep itself alive."""

    def __init__(self, root: Operation) -> None:
        super().__init__()
        self.passages = Passages(root)
        self._root = root
        for op in root.walk(CallableLike):
            if op.callable_region and not self._may_change(op):
                self._keep(op.callable_region.entry.arguments)
        self.schedule(root.walk_post_order()[::-1])
        self.solve()

    def is_live(self, item: Value | Operation | None) -> bool:
        return bool(self[item])

    def visit(self, op: Operation) -> None:
        if op is not self._root and not self._matters(op):
            return
        self.merge(op, True)
        for position in set(range(len(op.operands))) - self.passed_in_vain(op):
            self.merge(op.operands[position], True)

    def _matters(self, op: Operation) -> bool:
        if not self.is_live(op.parent):
            return False
        return op.is_terminator or any(map(self.is_live, op.results)) or op.is_observable()

    def passed_in_vain(self, op: Operation) -> set[int]:
        """The positions of the operands that only become dead values.

        The values that one operand becomes can only be removed together, so they live together.
        """
        becomes: dict[int, list[Value]] = {}
        if op.is_terminator and isinstance(op.parent, CallableLike) and not op.successors:
            if not self._may_change(op.parent):
                self._keep([each for way in self.passages.leaving(op) for each in way.inputs])
                return set()
            becomes = {position: [] for position in range(len(op.operands))}
        for start, inputs, _ in self.passages.leaving(op):
            for position, input in enumerate(inputs, start):
                becomes.setdefault(position, []).append(input)
        in_vain = set()
        for position, values in becomes.items():
            if any(self.is_live(each) or each not in self.passages.inputs for each in values):
                self._keep(values)
            else:
                in_vain.add(position)
        return in_vain

    def _may_change(self, callee: CallableLike) -> bool:
        return callee in self.passages.closed and callee.has_editable_signature

    def _keep(self, values: Iterable[Value]) -> None:
        for value in values:
            self.merge(value, True)

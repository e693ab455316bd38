"""Which values and ops anything observable depends on. Facts go backward, from uses to values."""

from collections import defaultdict

from pyopt.analysis.dataflow.flow_graph import FlowGraph
from pyopt.analysis.dataflow.solver import Solver
from pyopt.ir import Operation, Value
from pyopt.ir.interfaces import CallableLike
from pyopt.ir.values import Use


class Liveness(Solver[bool]):
    """Everything is presumed dead until shown not to be, so a cycle cannot keep itself alive.

    Each op is examined once, when it turns out to be live. An operand that it only forwards then
    waits for one of the values that it becomes, so an op with many operands costs no more for it.
    """

    def __init__(self, root: Operation) -> None:
        super().__init__()
        self.flows = FlowGraph(root)
        self._root = root
        self._dead_operands: dict[Use, list[Value]] = {}  # so far, with the values they become
        self._waiting: dict[Value, list[Use]] = defaultdict(list)  # the same, by those values
        for op in root.walk(CallableLike):
            if op.callable_region and not self._may_change(op):
                self._mark_live(*op.callable_region.entry.arguments)
        self.schedule(root.walk_post_order()[::-1])
        self.solve()

    def is_live(self, item: Value | Operation | None) -> bool:
        return bool(self[item])

    def dead_operands(self, op: Operation) -> set[int]:
        """The positions at which a live op forwards an operand to dead values only."""
        return {i for i in range(len(op.operands)) if (op, i) in self._dead_operands}

    def visit(self, op: Operation) -> None:
        if self.is_live(op) or not (op is self._root or self._matters(op)):
            return
        self.merge(op, True)
        returns_from = op.parent if op.is_terminator and not op.successors else None
        is_return = isinstance(returns_from, CallableLike)
        is_fixed = isinstance(returns_from, CallableLike) and not self._may_change(returns_from)
        becomes: dict[int, list[Value]] = defaultdict(list)
        for flow in self.flows.leaving(op):
            for position, input in enumerate(flow.inputs, flow.start):
                becomes[position].append(input)
        for position, operand in enumerate(op.operands):
            inputs = becomes[position]
            if (inputs or is_return) and not is_fixed and all(map(self._is_removable, inputs)):
                self._dead_operands[op, position] = inputs
                for input in inputs:
                    self._waiting[input].append((op, position))
            else:
                self._mark_live(operand, *inputs)

    def _matters(self, op: Operation) -> bool:
        if not self.is_live(op.parent):
            return False
        return op.is_terminator or any(map(self.is_live, op.results)) or op.is_observable()

    def _is_removable(self, input: Value) -> bool:
        return input in self.flows.inputs and not self.is_live(input)

    def _may_change(self, callee: CallableLike) -> bool:
        return callee in self.flows.closed and callee.has_editable_signature

    def _mark_live(self, *values: Value) -> None:
        """The values that one operand becomes can only be removed together, so all then live."""
        pending = list(values)
        while pending:
            self.merge(value := pending.pop(), True)
            for op, position in self._waiting.pop(value, ()):
                if inputs := self._dead_operands.pop((op, position), None):
                    pending += op.operands[position], *inputs

"""The sizes of a kernel's tensors, from those of its inputs, without computing any of them."""

from collections.abc import Callable, Container

from pyopt.analysis.sizes import size_formula
from pyopt.dialects import linalg
from pyopt.ir import DYNAMIC, Mixed, Operation, Value


class Shapes:
    """`measure` gives a size of a tensor from outside, and `given` an index from outside."""

    def __init__(
        self,
        ops: Container[Operation | None],
        measure: Callable[[Value, int], Mixed],
        given: Callable[[Mixed], Mixed],
        add: Callable[[list[Mixed]], Mixed],
    ) -> None:
        self._ops, self._measure, self._given, self._add = ops, measure, given, add
        self._known: dict[tuple[Value, int], Mixed] = {}

    def learn_from(self, op: linalg.StructuredOp) -> None:
        """An input that a loop runs along has the loop's size. One value shows that."""
        sizes: dict[int, Mixed] = {}
        for operand, map in reversed(list(zip(op.operands, op.indexing_maps, strict=True))):
            for dim, loop in enumerate(map.dim_positions):
                if loop in sizes and operand.owner not in self._ops:
                    self._known.setdefault((operand, dim), sizes[loop])
                elif loop is not None and loop not in sizes:
                    sizes[loop] = self.size(operand, dim)

    def of(self, value: Value) -> list[Mixed]:
        return [self.size(value, dim) for dim in range(value.ranked_type.rank)]

    def size(self, value: Value, dim: int) -> Mixed:
        if (static := value.ranked_type.shape[dim]) != DYNAMIC:
            return static
        if (value, dim) not in self._known:
            self._known[value, dim] = self._work_out(value, dim)
        return self._known[value, dim]

    def _work_out(self, value: Value, dim: int) -> Mixed:
        if value.owner not in self._ops or not (formula := size_formula(value, dim)):
            return self._measure(value, dim)
        sizes = [self.size(*t) if isinstance(t, tuple) else self._given(t) for t in formula.terms]
        assert formula.is_sum or len(sizes) == 1, "a kernel holds no reshape"
        return self._add(sizes)

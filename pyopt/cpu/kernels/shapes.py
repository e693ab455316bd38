"""The sizes of a kernel's tensors, from those of its inputs, without computing any of them."""

from collections.abc import Callable, Container

from pyopt.dialects import linalg, tensor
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
        match value.owner if value.owner in self._ops else None:
            case linalg.StructuredOp() as op:
                return self.size(op.inits[0], dim)
            case tensor.Empty() as op:
                return self._given(op.sizes[dim])
            case tensor.ExtractSlice() as op:
                return self._given(op.kept_sizes[dim])
            case tensor.Pad() as op:
                margins = map(self._given, (op.low[dim], op.high[dim]))
                return self._add([self.size(op.source, dim), *margins])
            case tensor.Concat() as op:
                parts = op.inputs if dim == op.dim else op.inputs[:1]
                return self._add([self.size(each, dim) for each in parts])
        return self._measure(value, dim)

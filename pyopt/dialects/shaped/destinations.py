"""Destination-passing style: an op is given the tensors or memrefs that it writes into."""

from types import UnionType

from pyopt.ir import Operation, Value
from pyopt.ir.types import AnyMemRefType, AnyTensorType


class DestinationStyle(Operation):
    """A memref init is written in place. A tensor init is tied to a result: its updated copy."""

    @property
    def init_positions(self) -> range:
        """Where the inits lie among the operands."""
        raise NotImplementedError

    @property
    def inits(self) -> list[Value]:
        return [self.operands[position] for position in self.init_positions]

    @property
    def is_on_tensors(self) -> bool:
        """Whether there is a tensor among the operands, and no memref."""
        return self._has_operand(AnyTensorType) and not self._has_operand(AnyMemRefType)

    @property
    def is_on_buffers(self) -> bool:
        """Whether there is a memref among the operands, and no tensor."""
        return self._has_operand(AnyMemRefType) and not self._has_operand(AnyTensorType)

    def tied_init(self, result: Value) -> Value:
        return self.operands[self.init_positions[result.index]]

    def tied_result(self, position: int) -> Value:
        """The result for the tensor init at this position among the operands."""
        return self.results[self.init_positions.index(position)]

    def _has_operand(self, kind: UnionType) -> bool:
        return any(isinstance(operand.type, kind) for operand in self.operands)

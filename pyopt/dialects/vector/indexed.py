"""What loads, stores and transfers share."""

from pyopt.dialects.vector.common import vector_type
from pyopt.ir import Effect, Value
from pyopt.ir.fields import Operand, Operands
from pyopt.ir.types import RankedType, TensorType, VectorType
from pyopt.syntax import CustomOp


class AtIndices(CustomOp):
    """An op on the elements from `base[indices]` on. Each declares those in its own order."""

    base: Operand
    indices: Operands

    @property
    def vector(self) -> Value:
        """The result of a read, or the `value` of a write."""
        vector: Value = getattr(self, "value", None) or self.result
        return vector

    @property
    def vector_type(self) -> VectorType:
        return vector_type(self.vector)

    @property
    def base_type(self) -> RankedType:
        return self.base.ranked_type

    def own_effects(self) -> Effect:
        return Effect.NONE if isinstance(self.base.type, TensorType) else self.effects

"""Short names with which to write down arithmetic, on scalars or elementwise."""

from pyopt.dialects import arith
from pyopt.ir import Type, Value
from pyopt.ir.types import FloatType, element_type, with_element
from pyopt.rewrite import Builder


class Formulas:
    """Emits ops whose values all have the shape of one type."""

    def __init__(self, builder: Builder, shaped: Type) -> None:
        self._builder = builder
        self._shaped = shaped

    def __call__(self, kind: type[arith.Binary], lhs: Value, rhs: Value) -> Value:
        return self._builder.emit(kind.create(lhs, rhs))

    def number(self, number: int | float, element: Type | None = None) -> Value:
        type = with_element(self._shaped, element) if element else self._shaped
        return self._builder.emit(arith.Constant.of(number, type))

    def cast(self, kind: type[arith.Cast], value: Value, element: Type) -> Value:
        return self._builder.emit(kind.create(value, with_element(self._shaped, element)))

    def compare(self, predicate: str, lhs: Value, rhs: Value) -> Value:
        kind = arith.CmpF if isinstance(element_type(lhs.type), FloatType) else arith.CmpI
        return self._builder.emit(kind.create(predicate, lhs, rhs))

    def select(self, condition: Value, if_true: Value, if_false: Value) -> Value:
        return self._builder.emit(arith.Select.create(condition, if_true, if_false))

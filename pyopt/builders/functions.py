"""A function to build into."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pyopt.builders.operands import Shaped, as_type
from pyopt.dialects import arith, func
from pyopt.dialects.builtin import Module
from pyopt.ir import Block, Region, Type, types
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.symbols import symbols_in
from pyopt.ir.types import ComplexType, FunctionType, TensorType
from pyopt.rewrite import Builder

if TYPE_CHECKING:
    from numpy.typing import NDArray

_ELEMENTS: dict[str, Type] = {
    "bool": types.i1,
    "int8": types.i8,
    "int16": types.i16,
    "int32": types.i32,
    "int64": types.i64,
    "bfloat16": types.bf16,
    "float16": types.f16,
    "float32": types.f32,
    "float64": types.f64,
    "complex64": ComplexType(types.f32),
    "complex128": ComplexType(types.f64),
}


class Function:
    """Adds a function with arguments of these types to `module`, or to a new one.

    It is valid at every step, and gives no results until `returns` says which.
    """

    def __init__(
        self, name: str, *argument_types: Type | str, module: Module | None = None
    ) -> None:
        self.module = module or Module.build(region=Region(Block()))
        if name in symbols_in(self.module):
            raise ValueError(f"the module already has a symbol named '{name}'")
        block = Block(map(as_type, argument_types))
        block.insert(func.Return())
        type = FunctionType(block.argument_types, ())
        self.op = func.Func.build(sym_name=name, function_type=type, region=Region(block))
        self.module.body.insert(self.op)
        self.builder = Builder.at(block.terminator)
        self.arguments = [Shaped(self.builder, argument) for argument in block.arguments]

    def constant(self, array: NDArray[Any]) -> Shaped:
        """A tensor that holds a NumPy array."""
        if not hasattr(array, "dtype") or array.dtype.name not in _ELEMENTS:
            found = getattr(array, "dtype", type(array).__name__)
            raise TypeError(f"expected a NumPy array of {', '.join(_ELEMENTS)}, not {found}")
        data = (array.byteswap() if array.dtype.str.startswith(">") else array).tobytes()
        tensor = TensorType(array.shape, _ELEMENTS[array.dtype.name])
        op = arith.Constant.create(DenseElementsAttr.from_bytes(tensor, data))
        return Shaped(self.builder, self.builder.emit(op))

    def returns(self, *results: Shaped) -> Module:
        """Say what the function gives. For convenience, this gives its module."""
        for result in results:
            if not isinstance(result, Shaped):
                raise TypeError(f"a function returns Shaped values, not {result!r}")
            if result.value.block is not self.op.body:
                raise ValueError(f"this {result} is not a value of @{self.op.sym_name}")
        end = self.op.body.terminator
        end.set_operands(result.value for result in results)
        self.op.function_type = FunctionType(self.op.body.argument_types, end.operand_types)
        return self.module

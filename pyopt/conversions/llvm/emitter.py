"""Shorthand for the llvm ops that every lowering needs."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from pyopt.conversions.llvm.type_converter import LLVMTypes
from pyopt.dialects import llvm
from pyopt.ir import Attribute, Mixed, Operation, Region, Type, Value
from pyopt.ir.attributes import FloatAttr, IntegerAttr
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.symbols import fresh_name, nearest_symbol_table
from pyopt.ir.types import (
    FloatType,
    IntegerType,
    TensorType,
    VectorType,
    element_type,
    i1,
    i8,
    with_element,
)
from pyopt.rewrite.conversion import Converter


class Emitter(Converter):
    """Each method inserts ops. The values and types that it takes are converted ones."""

    @property
    def types(self) -> LLVMTypes:
        types = self._sweep.types
        assert isinstance(types, LLVMTypes)
        return types

    def require_convertible(self, type: Type) -> None:
        """A guard: declines if the type has no counterpart in the llvm dialect."""
        self.type(type)

    def op(
        self, kind: type[Operation], *operands: Value, to: Type | None = None, **fields: Any
    ) -> Value:
        """An op with one result, of the type `to` or else that of its first operand."""
        op = kind(operands, (to or operands[0].type,))
        for name, value in fields.items():
            setattr(op, name, value)
        return self.insert(op).results[0]

    def literal(self, value: Attribute, type: Type) -> Value:
        return self.insert(llvm.Constant((), (type,), {"value": value})).results[0]

    def index(self, item: Mixed) -> Value:
        """A number as a constant of the index type. A value stays as it is."""
        return (
            self.literal(IntegerAttr.of(item), self.types.index) if isinstance(item, int) else item
        )

    def number(self, number: float, type: Type) -> Value:
        """A constant integer or float, or a vector that is full of it."""
        scalar = element_type(type)
        assert isinstance(scalar, IntegerType | FloatType)
        value: Attribute = (
            FloatAttr.of(number, scalar)
            if isinstance(scalar, FloatType)
            else IntegerAttr.of(int(number), scalar)
        )
        if isinstance(type, VectorType):
            value = DenseElementsAttr.splat(type, value)
        return self.literal(value, type)

    def poison(self, type: Type) -> Value:
        return self.op(llvm.Poison, to=type)

    def compare(self, predicate: str, lhs: Value, rhs: Value) -> Value:
        return self.op(llvm.ICmp, lhs, rhs, to=with_element(lhs.type, i1), predicate=predicate)

    def select(self, condition: Value, if_true: Value, if_false: Value) -> Value:
        return self.op(llvm.Select, condition, if_true, if_false, to=if_true.type)

    def resize(self, value: Value, type: Type, extension: type[Operation] = llvm.SExt) -> Value:
        """Integers at another width, or at the same."""
        old, new = element_type(value.type), element_type(type)
        assert isinstance(old, IntegerType) and isinstance(new, IntegerType)
        if old.width == new.width:
            return value
        return self.op(llvm.Trunc if new.width < old.width else extension, value, to=type)

    def member(self, container: Value, *position: int) -> Value:
        return self.insert(llvm.ExtractValue.create(container, position)).results[0]

    def with_member(self, container: Value, value: Value, *position: int) -> Value:
        return self.insert(llvm.InsertValue.create(container, value, position)).results[0]

    def struct(self, type: Type, members: Sequence[Value]) -> Value:
        whole = self.poison(type)
        for position, member in enumerate(members):
            whole = self.with_member(whole, member, position)
        return whole

    def row_by_row(self, type: Type, operands: Sequence[Value], row: Callable[..., Value]) -> Value:
        """`row(type, *operands)`, for each 1-D vector if the type is an array of them."""
        shape, inner = [], type
        while isinstance(inner, llvm.ArrayType):
            shape.append(inner.size)
            inner = inner.element
        if not shape:
            return row(type, *operands)
        whole = self.poison(type)
        for position in product(*map(range, shape)):
            rows = [
                self.member(each, *position) if isinstance(each.type, llvm.ArrayType) else each
                for each in operands
            ]
            whole = self.with_member(whole, row(inner, *rows), *position)
        return whole

    def gep(
        self, base: Value, element: Type, *indices: Mixed, no_wrap: Sequence[str] = ()
    ) -> Value:
        return self.emit(llvm.GetElementPtr.create(base, element, indices, no_wrap))

    def load(self, address: Value, type: Type, **fields: Any) -> Value:
        return self.op(llvm.Load, address, to=type, **fields)

    def store(self, value: Value, address: Value, **fields: Any) -> None:
        self.insert(llvm.Store.build(value=value, address=address, **fields))

    def copy_bytes(self, target: Value, source: Value, length: Value) -> Operation:
        return self.insert(
            llvm.MemCpy.build(target=target, source=source, length=length, is_volatile=False)
        )

    def spill(self, value: Value, one: Value | None = None) -> Value:
        """The address of a copy on the stack."""
        slot = self.emit(llvm.Alloca.create(value.type, one or self.index(1)))
        self.store(value, slot)
        return slot

    def size_of(self, element: Type, count: Mixed = 1) -> Value:
        """In bytes: the address of that element of an array at null, which LLVM works out."""
        end = self.gep(self.op(llvm.Zero, to=llvm.ptr), element, count)
        return self.op(llvm.PtrToInt, end, to=self.types.index)

    def in_address_space(self, address: Value, type: Type) -> Value:
        return address if address.type is type else self.op(llvm.AddrSpaceCast, address, to=type)

    @property
    def module(self) -> Operation:
        """The nearest symbol table."""
        parent = self.block and self.block.parent
        assert parent
        table = parent if parent.is_symbol_table else nearest_symbol_table(parent)
        if table is None:
            raise parent.error("must be inside a module to be lowered")
        return table

    def declare(self, name: str, type: llvm.FunctionType) -> None:
        """Puts a function's declaration at the top of the module, unless the name is there."""
        if self.claim_symbol(module := self.module, name):
            function = llvm.Func.build(sym_name=name, function_type=type, region=Region())
            self.at_start(module.regions[0].entry).insert(function)

    def call(
        self, name: str, arguments: Sequence[Value] = (), result: Type = llvm.void
    ) -> llvm.Call:
        """A call of a library's function, which is declared if need be."""
        type = llvm.FunctionType(result, tuple(each.type for each in arguments))
        self.declare(name, type)
        return self.insert(
            llvm.Call.build(callee=name, callee_operands=arguments, outputs=type.results)
        )

    def string(self, text: str, stem: str) -> Value:
        """The address of a new global with the text and a final zero. Its name starts as `stem`."""
        module = self.module
        name = fresh_name(stem, self.symbols_in(module), self._sweep.serial)
        self.claim_symbol(module, name)
        data = text.encode(errors="surrogateescape") + b"\0"
        type = llvm.ArrayType(len(data), i8)
        value = DenseElementsAttr.from_bytes(TensorType((len(data),), i8), data)
        self.at_start(module.regions[0].entry).insert(
            llvm.Global.build(
                sym_name=name,
                type=type,
                value=value,
                linkage="private",
                is_constant=True,
                region=Region(),
            )
        )
        return self.gep(self.op(llvm.AddressOf, to=llvm.ptr, symbol=name), type, 0)

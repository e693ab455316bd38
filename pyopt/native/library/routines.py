"""Gives bodies to the routines of mlir-runner that a program declares, such as `printMemrefF32`."""

from collections.abc import Iterator
from itertools import islice

from pyopt.conversions.llvm.c_interface import INTERFACE_PREFIX
from pyopt.conversions.llvm.lowering import Lowering
from pyopt.dialects import llvm
from pyopt.ir import Block, Type, Value
from pyopt.ir.elements import element_bytes
from pyopt.ir.types import (
    ComplexType,
    IntegerOrIndexType,
    IntegerType,
    MemRefType,
    ShapedType,
    bf16,
    element_type,
    f16,
    i1,
    i8,
    i32,
    i64,
    index,
)
from pyopt.rewrite import NoMatch, pattern
from pyopt.runtime.errors import CannotRun
from pyopt.runtime.printing import ROUTINES, Routine
from pyopt.runtime.printing.spelling import PUNCTUATION

_FORWARDED = {
    "printString": "pyopt.print_text",
    "printFlops": "pyopt.print_flops",
    "rtclock": "pyopt.seconds",
    "nanoTime": "pyopt.nanoseconds",
}
_PASSED_AS_BITS: dict[str, Type] = {"printF16": f16, "printBF16": bf16}


@pattern
def define_routine(op: llvm.Func, b: Lowering) -> None:
    """`llvm.func @printF32(f32)` -> a definition that calls `@pyopt.print_scalar`"""
    name = op.sym_name.removeprefix(INTERFACE_PREFIX)
    routine = Routine(print, [llvm.ptr]) if name == "printString" else ROUTINES.get(name)
    if routine is None or not op.is_declaration:
        raise NoMatch("it does not declare a routine")
    passed = [_passed_as(each, by_address=name != op.sym_name) for each in routine.inputs]
    inputs = tuple(type for types in passed for type in types)
    if op.function_type is not (wanted := llvm.FunctionType(routine.result or llvm.void, inputs)):
        raise CannotRun(f"@{op.sym_name} must have the type '{wanted}'").at(op)
    b = b.at_end(op.region.append(Block(inputs, op.location)))
    given: Iterator[Value] = iter(op.body.arguments)
    arguments = [
        value
        for type, parts in zip(routine.inputs, passed, strict=True)
        for value in _received(b, type, list(islice(given, len(parts))))
    ]
    callee, leading = _callee(b, name, routine)
    if callee == "pyopt.print_scalar":
        arguments = [b.spill(*arguments)]
    b.insert(llvm.Return(b.call(callee, [*leading, *arguments], wanted.result).results))


def _passed_as(type: Type, by_address: bool) -> list[Type]:
    if not isinstance(type, ShapedType):
        return [IntegerType(type.width) if isinstance(type, IntegerOrIndexType) else type]
    if by_address:
        return [llvm.ptr]
    if isinstance(type, MemRefType):
        return [llvm.ptr, llvm.ptr, *[i64] * (1 + 2 * type.rank)]
    return [i64, llvm.ptr]


def _received(b: Lowering, type: Type, parts: list[Value]) -> list[Value]:
    """The library takes any memref as its rank and the address of its descriptor."""
    if isinstance(type, MemRefType):
        if len(parts) > 1:
            parts = [b.spill(b.struct(llvm.StructType(tuple(p.type for p in parts)), parts))]
        return [b.number(type.rank, i64), *parts]
    if isinstance(type, ShapedType) and len(parts) == 1:
        return [b.load(parts[0], i64), b.load(b.gep(parts[0], i64, 1), llvm.ptr)]
    return parts


def _callee(b: Lowering, name: str, routine: Routine) -> tuple[str, list[Value]]:
    """The library's function, and the arguments that it takes before the routine's own."""
    if name in _FORWARDED:
        return _FORWARDED[name], []
    if not routine.inputs:
        mark = PUNCTUATION[name.removeprefix("print").lower()]
        return "pyopt.print_text", [b.string(mark, "punctuation")]
    type = routine.inputs[0]
    element = _PASSED_AS_BITS.get(name) or element_type(type)
    letter = "c" if element is i8 and not routine.result else _letter(element)
    kind = [b.number(ord(letter), i32), b.number(element_bytes(element), i64)]
    if not isinstance(type, ShapedType):
        return "pyopt.print_scalar", kind
    if routine.result:
        return "pyopt.print_differences", kind
    is_ranked = b.number(isinstance(type, MemRefType), i1)
    if name.startswith("printMemrefShape"):
        return "pyopt.print_shape", [is_ranked]
    return "pyopt.print_memref", [*kind, is_ranked]


def _letter(element: Type) -> str:
    """See printing.ll."""
    if isinstance(element, IntegerType):
        return "u" if element.signedness == "u" else "i"
    if isinstance(element, ComplexType):
        return "z"
    return "x" if element is index else "b" if element is bf16 else "f"

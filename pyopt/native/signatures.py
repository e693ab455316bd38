"""What a function of the llvm dialect took and gave before it was lowered.

Lowering spells each memref out as pointers and integers. Its rank can be read from those, and its
element type from how the pointers are used. Its static sizes are gone.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from pyopt.dialects import func, llvm
from pyopt.ir import DYNAMIC, Block, Operation, Region, Type, Value
from pyopt.ir.interfaces import BranchLike
from pyopt.ir.symbols import nearest_symbol_table, symbols_in
from pyopt.ir.types import (
    ComplexType,
    FunctionType,
    MemRefType,
    NumberType,
    VectorType,
    element_type,
    f32,
    i64,
)
from pyopt.native.memory import word_count
from pyopt.runtime.errors import CannotRun


def check_signature(lowered: llvm.Func, function: func.Func) -> None:
    inputs, results = function.function_type.inputs, function.function_type.results
    type, words = lowered.function_type, sum(map(word_count, inputs))
    returned = type.result.members if isinstance(type.result, llvm.StructType) else type.results
    if len(type.inputs) != words or len(results) not in (len(type.results), len(returned)):
        reason = f"'{type}' is not what '{function.function_type}' is lowered to"
        raise CannotRun(reason).at(lowered)


def as_func(function: llvm.Func) -> func.Func:
    """A stand-in with the function's name, place and former type, but nothing to run."""
    try:
        inputs = tuple(_inputs(function.body.arguments))
        type = FunctionType(inputs, tuple(_results(function)))
    except CannotRun as error:
        raise error.at(function) from None
    body = Block(inputs)
    body.insert(llvm.Unreachable())
    stand_in = func.Func.build(sym_name=function.sym_name, function_type=type, region=Region(body))
    stand_in.location = function.location
    return stand_in


def _inputs(arguments: Sequence[Value]) -> Iterator[Type]:
    while arguments:
        types = [each.type for each in arguments]
        if types[:3] != [llvm.ptr, llvm.ptr, i64]:
            yield _plain(types[0])
            arguments = arguments[1:]
            continue
        built = (_rank(user.result.type) for user in arguments[0].users if user.results)
        integers = len(list(takewhile(lambda type: type is i64, types[3:])))
        rank = next((each for each in built if each is not None), integers // 2)
        yield MemRefType((DYNAMIC,) * rank, _element(arguments[1]) or f32)  # unused, if not found
        arguments = arguments[3 + 2 * rank :]


def _results(function: llvm.Func) -> Iterator[Type]:
    type = function.function_type.result
    returned = next((op.value for op in function.walk(llvm.Return)), None)
    parts: list[tuple[Type, Value | None]] = [
        (each, returned) for each in function.function_type.results
    ]
    if isinstance(type, llvm.StructType) and _rank(type) is None:
        parts = [(each, _member(returned, n)) for n, each in enumerate(type.members)]
    for part, value in parts:
        if (rank := _rank(part)) is None:
            yield _plain(part)
        elif element := value and _element(value):
            yield MemRefType((DYNAMIC,) * rank, element)
        else:
            raise CannotRun("lowering has left no trace of the type of its result's elements")


def _member(struct: Value | None, position: int) -> Value | None:
    while struct and (insertion := struct.defined_by(llvm.InsertValue)):
        if list(insertion.position) == [position]:
            return insertion.value
        struct = insertion.container
    return None


def _plain(type: Type) -> Type:
    match type:
        case llvm.ArrayType() if isinstance(row := _plain(type.element), VectorType):
            return row.with_shape((type.size, *row.shape))
        case llvm.StructType(members=(real, imaginary)) if real is imaginary:
            return ComplexType(real)
    if not isinstance(element_type(type), NumberType):
        raise CannotRun(f"no array can stand for a value of type '{type}'")
    return type


def _rank(type: Type) -> int | None:
    """Of a descriptor; None for any other type."""
    if not isinstance(type, llvm.StructType) or type.members[:3] != (llvm.ptr, llvm.ptr, i64):
        return None
    return getattr(type.members[-1], "size", 0)


def _element(start: Value) -> Type | None:
    """The nearest evidence, among the pointers and descriptors of the same memory."""
    found, seen = [start], {start}
    for value in found:
        for op in filter(None, [value.owner, *value.users]):
            if element := _accessed_as(op, value):
                return _plain(element)
            fresh = [each for each in _linked(op, value) if each not in seen]
            seen.update(fresh)
            found += fresh
    return None


def _accessed_as(op: Operation, pointer: Value) -> Type | None:
    match op:
        case llvm.GetElementPtr():
            element = op.element
            while isinstance(element, llvm.ArrayType):
                element = element.element
            return element
        case llvm.Load() if op.address is pointer:
            return op.result.type
        case llvm.Store() if op.address is pointer:
            return op.value.type
        case llvm.Call(callee="malloc" | "aligned_alloc"):  # of `sizeof(element) * count` bytes
            size = op.operands[-1].owner
            while size and size.operands and not isinstance(size, llvm.GetElementPtr):
                size = size.operands[0].owner
            return size.element if isinstance(size, llvm.GetElementPtr) else None
    return None


def _linked(op: Operation, value: Value) -> list[Value]:
    pairs: list[tuple[Value, Value]] = []
    if isinstance(op, llvm.InsertValue | llvm.ExtractValue | llvm.Select | llvm.MemCpy):
        pairs = [(value, each) for each in (*op.operands, *op.results)]
    elif isinstance(op, BranchLike):
        pairs = [p for e in op.edges for p in zip(e.operands, e.target.arguments, strict=True)]
    elif isinstance(op, llvm.Call) and (table := nearest_symbol_table(op)):
        callee = symbols_in(table).get(op.callee or "")
        if isinstance(callee, llvm.Func) and not callee.is_declaration:
            pairs = list(zip(op.arguments, callee.body.arguments, strict=False))
            pairs += [
                (r, v) for r in op.results for end in callee.walk(llvm.Return) for v in end.operands
            ]
    others = (other for one, other in pairs if one is value)
    return [each for each in others if each.type is llvm.ptr or _rank(each.type) is not None]

"""Python calls compiled code with one pointer, to a frame of words.

The frame holds each argument and then each result: a descriptor word by word, and any other value
as its address. So one prototype serves every function, and LLVM sees to the calling convention.
"""

from itertools import count

from pyopt.conversions.llvm.emitter import Emitter
from pyopt.dialects import func, llvm
from pyopt.ir import Block, Region, Value
from pyopt.ir.types import i64
from pyopt.native.library import PREFIX
from pyopt.native.memory import is_buffer, word_count


def entry_point_name(number: int) -> str:
    return f"{PREFIX}entry.{number}"


def entry_point(number: int, lowered: llvm.Func, function: func.Func) -> llvm.Func:
    """Calls the lowered function, which gives several results as one struct."""
    body = Block([llvm.ptr], function.location)
    b, positions = Emitter(body, location=function.location), count()
    inputs = iter(lowered.function_type.inputs)

    def next_words(how_many: int) -> list[Value]:
        return [b.gep(body.arguments[0], i64, next(positions)) for _ in range(how_many)]

    arguments = []
    for type in function.function_type.inputs:
        slots = next_words(word_count(type))
        addresses = slots if is_buffer(type) else [b.load(slots[0], llvm.ptr)]
        arguments += [b.load(each, next(inputs), alignment=1) for each in addresses]
    call = llvm.Call.create(lowered, arguments)
    call.convention = lowered.convention
    results, types = [*b.insert(call).results], function.function_type.results
    if len(types) > 1:
        results = [b.member(call.result, position) for position in range(len(types))]
    for value, type in zip(results, types, strict=True):
        slot = next_words(word_count(type))[0]
        b.store(value, slot if is_buffer(type) else b.load(slot, llvm.ptr), alignment=1)
    b.insert(llvm.Return())
    signature = llvm.FunctionType(llvm.void, (llvm.ptr,))
    name = entry_point_name(number)
    return llvm.Func.build(sym_name=name, function_type=signature, region=Region(body))

"""`_mlir_ciface_f`: a function as C sees it.

It takes each memref as the address of its descriptor. A result that is a struct is written to an
address that comes before the other arguments.
"""

from collections.abc import Iterator
from itertools import islice

from pyopt.conversions.llvm.descriptors import descriptor_of
from pyopt.conversions.llvm.lowering import Lowering
from pyopt.dialects import func, llvm
from pyopt.ir import Block, Region, Value
from pyopt.ir.attributes import DictionaryAttr
from pyopt.ir.symbols import SOURCE_NAME, source_name
from pyopt.ir.types import AnyMemRefType

C_INTERFACE = "llvm.emit_c_interface"
INTERFACE_PREFIX = "_mlir_ciface_"


def add_c_interface(original: func.Func, lowered: llvm.Func, b: Lowering) -> None:
    """C calls a definition through its interface. A declaration calls the one that C defines."""
    result = lowered.function_type.result
    is_indirect = isinstance(result, llvm.StructType)
    inputs = [
        llvm.ptr if isinstance(each, AnyMemRefType) else b.type(each)
        for each in original.function_type.inputs
    ]
    attributes = original.arg_attrs
    if is_indirect:
        result, inputs = llvm.void, [llvm.ptr, *inputs]
        attributes = attributes and [DictionaryAttr(()), *attributes]
    dropped = "func.varargs", "llvm.linkage", "llvm.readnone", SOURCE_NAME
    interface = llvm.Func.build(
        {key: value for key, value in original.attributes.items() if key not in dropped},
        sym_name=f"{INTERFACE_PREFIX}{source_name(lowered)}",
        function_type=llvm.FunctionType(result, tuple(inputs)),
        sym_visibility=lowered.sym_visibility,
        arg_attrs=attributes,
        res_attrs=None if is_indirect else original.res_attrs,
        region=Region(),
    )
    b.insert(interface)
    if lowered.is_declaration:
        lowered.linkage = "private"
        _call_interface(original, lowered, interface, _start_body(lowered, b))
    else:
        _call_function(original, lowered, interface, _start_body(interface, b))


def _start_body(function: llvm.Func, b: Lowering) -> Lowering:
    return b.at_end(function.region.append(Block(function.function_type.inputs, b.location)))


def _call_function(
    original: func.Func, lowered: llvm.Func, interface: llvm.Func, b: Lowering
) -> None:
    types, given = original.function_type.inputs, interface.body.arguments
    arguments: list[Value] = []
    for type, value in zip(types, given[len(given) - len(types) :], strict=True):
        if isinstance(type, AnyMemRefType):
            arguments += descriptor_of(b, type, b.load(value, b.type(type))).unpack()
        else:
            arguments.append(value)
    results = b.insert(llvm.Call.create(lowered, arguments)).results
    if len(given) > len(types):
        b.store(results[0], given[0])
        results = ()
    b.insert(llvm.Return(results))


def _call_interface(
    original: func.Func, lowered: llvm.Func, interface: llvm.Func, b: Lowering
) -> None:
    result, arguments = lowered.function_type.result, []
    if is_indirect := isinstance(result, llvm.StructType):
        arguments.append(b.emit(llvm.Alloca.create(result, b.index(1))))
    given: Iterator[Value] = iter(lowered.body.arguments)
    for type in original.function_type.inputs:
        parts = list(islice(given, len(b.types.as_arguments(type, False) or ())))
        whole = b.assemble(parts, type)
        arguments.append(b.spill(whole) if whole else parts[0])
    results = b.insert(llvm.Call.create(interface, arguments)).results
    b.insert(llvm.Return([b.load(arguments[0], result)] if is_indirect else results))

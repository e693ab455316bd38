"""func to llvm. A memref is passed as its descriptor's members, and results as one struct."""

from collections.abc import Sequence

from pyopt.conversions.llvm.c_interface import C_INTERFACE, add_c_interface
from pyopt.conversions.llvm.descriptors import (
    ALIGNED,
    ALLOCATED,
    Descriptor,
    UnrankedDescriptor,
    descriptor_of,
)
from pyopt.conversions.llvm.lowering import Lowering
from pyopt.dialects import builtin, func, llvm, memref
from pyopt.dialects.func.function import KERNEL
from pyopt.dialects.llvm.attributes import LINKAGE
from pyopt.ir import Attribute, Operation, Type, Value
from pyopt.ir.attributes import TRUE, DictionaryAttr, OpaqueAttr, TypeAttr
from pyopt.ir.types import AnyMemRefType, MemRefType, NumberType, UnrankedMemRefType
from pyopt.rewrite import Decline, PatternSet

patterns = PatternSet()

BARE_POINTERS = "llvm.bareptr"
_PURE = OpaqueAttr(
    "llvm",
    "memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, "
    "targetMem0 = none, targetMem1 = none>",
)


def _is_bare(function: Operation | None, b: Lowering) -> bool:
    return b.types.bare_pointers or (function is not None and BARE_POINTERS in function.attributes)


def _as_arguments(type: Type, b: Lowering, is_bare: bool) -> Sequence[Type]:
    if (types := b.types.as_arguments(type, is_bare)) is None:
        how = " as a bare pointer" if is_bare else ""
        raise Decline(f"the type {type} cannot be passed{how}")
    return types


def _result_type(types: Sequence[Type], b: Lowering, is_bare: bool) -> Type:
    members = [_as_arguments(each, b, True)[0] if is_bare else b.type(each) for each in types]
    if len(members) > 1:
        return llvm.StructType(tuple(members))
    return members[0] if members else llvm.void


@patterns.add
def lower_function(op: func.Func, b: Lowering) -> None:
    """`func.func @f(memref<f32>) -> index` -> `llvm.func @f(ptr, ptr, i64) -> i64`"""
    is_bare, is_variadic = _is_bare(op, b), op.attributes.get("func.varargs") is TRUE
    inputs = [_as_arguments(each, b, is_bare) for each in op.function_type.inputs]
    result = _result_type(op.function_type.results, b, is_bare)
    needs_interface = C_INTERFACE in op.attributes and not is_bare
    if needs_interface and is_variadic:
        raise op.error("C interface for variadic functions is not supported yet.", named=False)
    type = llvm.FunctionType(result, tuple(t for types in inputs for t in types), is_variadic)
    lowered = llvm.Func.build(
        _function_attributes(op),
        sym_name=op.sym_name,
        function_type=type,
        sym_visibility=None if op.sym_visibility == "public" else op.sym_visibility,
        arg_attrs=_argument_attributes(op, inputs, b),
        res_attrs=op.res_attrs if len(op.function_type.results) == 1 else None,
        region=op.region.take_blocks(),
    )
    b.insert(lowered)
    if not lowered.is_declaration:
        b.spread_arguments(lowered.body, inputs)
    if needs_interface:
        add_c_interface(op, lowered, b)
    b.erase(op)


def _function_attributes(op: func.Func) -> dict[str, Attribute]:
    attributes = dict(op.attributes)
    attributes.pop("func.varargs", None)
    if linkage := attributes.pop("llvm.linkage", None):
        if not LINKAGE.accepts(linkage):
            raise op.error(
                "Contains llvm.linkage attribute not of type LLVM::LinkageAttr", named=False
            )
        attributes["linkage"] = linkage
    if attributes.pop("llvm.readnone", None):
        attributes["memory_effects"] = _PURE
    return attributes


def _argument_attributes(
    op: func.Func, inputs: Sequence[Sequence[Type]], b: Lowering
) -> list[DictionaryAttr] | None:
    """An argument that becomes several loses its attributes, but a kernel's pointers keep them."""
    if not op.arg_attrs:
        return None
    dictionaries = []
    for given, original, types in zip(op.arg_attrs, op.function_type.inputs, inputs, strict=True):
        entries = {
            key: TypeAttr(b.types(value.value) or value.value)
            if isinstance(value, TypeAttr) and key.startswith("llvm.")
            else value
            for key, value in given.items
        }
        spread = [DictionaryAttr.of(entries if len(types) == 1 else {})] * len(types)
        if KERNEL in op.attributes and isinstance(original, MemRefType) and len(types) > 1:
            spread[ALIGNED] = DictionaryAttr.of(entries)
        dictionaries += spread
    return dictionaries if any(each.items for each in dictionaries) else None


@patterns.add
def lower_call(op: func.Call | func.CallIndirect, b: Lowering) -> list[Value]:
    """`%x, %y = call @f(%m)` -> `llvm.call` on the members of %m, and those of its result"""
    name = op.callee_name
    is_bare = _is_bare(b.symbols_in(b.module).get(name) if name else None, b)
    type = _result_type(op.result_types, b, is_bare)
    for each in op.operand_types:
        _as_arguments(each, b, is_bare)
    arguments = [part for each in op.operands for part in _passed(each, b, is_bare)]
    outputs = [] if type is llvm.void else [type]
    call = b.insert(llvm.Call.build(op.all_attributes, callee_operands=arguments, outputs=outputs))
    results: Sequence[Value] = call.results
    if len(op.results) > 1:
        results = [b.member(call.result, position) for position in range(len(op.results))]
    return [_received(v, t, b, is_bare) for v, t in zip(results, op.result_types, strict=True)]


def _passed(value: Value, b: Lowering, is_bare: bool) -> Sequence[Value]:
    if not isinstance(value.type, AnyMemRefType):
        return [b.value(value)]
    if is_bare:
        return [Descriptor.of(b, value).aligned()]
    return descriptor_of(b, value.type, b.value(value)).unpack()


def _received(value: Value, type: Type, b: Lowering, is_bare: bool) -> Value:
    if isinstance(type, UnrankedMemRefType):
        return UnrankedDescriptor(b, type, value).copied(to_heap=False)
    if is_bare and isinstance(type, MemRefType):
        return Descriptor.at(b, type, value).value
    return value


@patterns.add
def lower_return(op: func.Return, b: Lowering) -> Operation:
    """`return %x, %y` -> `llvm.return` of a struct of both"""
    if not isinstance(op.parent, llvm.Func):
        raise Decline("its function has not been lowered")
    is_bare = _is_bare(op.parent, b)
    values = [_returned(each, b, is_bare) for each in op.values]
    if len(values) > 1:
        values = [b.struct(op.parent.function_type.result, values)]
    return llvm.Return(values, (), op.attributes)


def _returned(value: Value, b: Lowering, is_bare: bool) -> Value:
    if isinstance(value.type, UnrankedMemRefType):
        return UnrankedDescriptor.of(b, value).copied(to_heap=True)
    if is_bare and isinstance(value.type, MemRefType):
        # The caller gets one address for both purposes, and above all it must find the elements.
        descriptor = Descriptor.of(b, value)
        return descriptor.allocated() if _has_one_address(value) else descriptor.aligned()
    return b.value(value)


def _has_one_address(buffer: Value) -> bool:
    """Whether the allocated address is known to be the aligned one."""
    if alloc := buffer.defined_by(memref.Alloc):
        return not alloc.alignment and isinstance(buffer.ranked_type.element, NumberType)
    members: dict[int, Value] = {}
    while isinstance(op := buffer.owner, llvm.InsertValue | builtin.UnrealizedConversionCast):
        if isinstance(op, llvm.InsertValue):
            members.setdefault(op.position[0], op.value)
        elif len(op.operands) != 1:
            return False
        buffer = op.operands[0]
    if ALIGNED in members:
        return members[ALIGNED] is members.get(ALLOCATED)
    return buffer.type is llvm.ptr  # an argument


@patterns.add
def lower_function_value(op: func.Constant, b: Lowering) -> Operation:
    """`func.constant @f` -> `llvm.mlir.addressof @f`"""
    return llvm.AddressOf.build(op.attributes, symbol=op.value, result=llvm.ptr)

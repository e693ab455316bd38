"""linalg ops on memrefs to calls of a library, which the user links."""

from collections.abc import Hashable

from pyopt.dialects import func, linalg, memref
from pyopt.dialects.linalg.primitives import Primitive
from pyopt.dialects.memref.layout import find_layout, strided_like
from pyopt.ir import DYNAMIC, Operation, Type
from pyopt.ir.attributes import UNIT, IntegerAttr
from pyopt.ir.symbols import nearest_symbol_table
from pyopt.ir.types import FunctionType, MemRefType, NumberType, VectorType
from pyopt.rewrite import Converter, Decline, pattern

Meanings = dict[tuple[Operation, str], Hashable]
"""What each function of the library has been called for, by symbol table and name."""


@pattern
def call_library(op: linalg.StructuredOp, rewriter: Converter, meanings: Meanings) -> None:
    """linalg.copy ins(%a) outs(%b) -> call @linalg_copy_view4xf32_view4xf32(cast %a, cast %b)"""
    try:
        _call_library(op, rewriter, meanings)
    except Decline as reason:  # no other pattern can take the op
        raise op.error(f"failed to legalize operation '{op.name}': {reason}", named=False) from None


def _call_library(op: linalg.StructuredOp, rewriter: Converter, meanings: Meanings) -> None:
    if not op.is_on_buffers:
        raise Decline("it is not on memrefs")
    table = nearest_symbol_table(op)
    assert table
    name, meaning = _function_for(op)
    signature = FunctionType(tuple(map(_parameter_type, op.operand_types)), ())
    known = rewriter.symbols_in(table).get(name)
    if known and not (isinstance(known, func.Func) and known.function_type is signature):
        raise Decline(f"@{name} has another type")
    if meanings.setdefault((table, name), meaning) != meaning:
        raise Decline(f"@{name} already stands for an op that computes something else")

    if not known:
        declaration = func.Func.declaration(name, signature, {"llvm.emit_c_interface": UNIT})
        rewriter.before(table.regions[0].entry.terminator).insert(declaration)
        rewriter.symbols_in(table)[name] = declaration
    arguments = [
        rewriter.emit(memref.Cast.create(each, type)) if isinstance(type, MemRefType) else each
        for each, type in zip(op.operands, signature.inputs, strict=True)
    ]
    rewriter.insert(func.Call.build(callee=name, arguments=arguments, outputs=()))
    rewriter.erase(op)


def _function_for(op: linalg.StructuredOp) -> tuple[str, Hashable]:
    """Its name, and what two ops must agree on to share it. Any may share a `library_call`."""
    if isinstance(op, linalg.Generic) and op.library_call:
        return op.library_call, None
    if isinstance(op, linalg.Generic | Primitive | linalg.Contract):
        raise Decline("it has no `library_call`, and its name does not say what it computes")
    name = "_".join([op.name.replace(".", "_"), *map(_mangled, op.operand_types)])
    return name, (tuple(op.indexing_maps), tuple(step.name for step in op.body))


def _mangled(type: Type) -> str:
    match type:
        case MemRefType(memory_space=None | IntegerAttr() as space):
            sizes = "".join("sx" if size == DYNAMIC else f"{size}x" for size in type.shape)
            return f"view{sizes}{_mangled(type.element)}" + (f"as{space.value}" if space else "")
        case VectorType():
            return f"vector{'x'.join(map(str, type.shape))}{_mangled(type.element)}"
        case _ if isinstance(type, NumberType):
            return str(type)
    raise Decline(f"the name of a function cannot hold '{type}'")


def _parameter_type(type: Type) -> Type:
    """A memref may have any strides."""
    if not isinstance(type, MemRefType):
        return type
    if not find_layout(type):
        raise Decline("the layout of a memref is not strided")
    return strided_like(type, type.shape, memref.Layout((DYNAMIC,) * type.rank, DYNAMIC))

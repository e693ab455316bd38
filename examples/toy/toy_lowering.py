"""From Toy to affine loops on buffers, and from what is left of it to the llvm dialect."""

import numpy as np
from toy_ops import Add, Arithmetic, Constant, Print, Put, Transpose, f64, is_array

import pyopt
from pyopt import Converter, Operation, Replacement, Type, Value
from pyopt.dialects import affine, arith, func, memref


def buffer_type(type: Type) -> Type | None:
    """An array of unknown shape has none, and so cannot be lowered."""
    if not is_array(type):
        return type
    return pyopt.MemRefType(type.shape, f64) if isinstance(type, pyopt.TensorType) else None


def allocate(result: Value, converter: Converter) -> Value:
    """`--free-buffers` frees it later."""
    return converter.emit(memref.Alloc.build(result=converter.type(result.type)))


@pyopt.pattern
def lower_constant(op: Constant, converter: Converter) -> Replacement:
    buffer = allocate(op.result, converter)
    for place, number in np.ndenumerate(pyopt.to_numpy(op.value)):
        element = converter.emit(arith.Constant.of(float(number), f64))
        converter.insert(affine.Store.create(element, buffer, place))
    return buffer


@pyopt.pattern
def lower_transpose(op: Transpose, converter: Converter) -> Replacement:
    source, buffer = converter.value(op.source), allocate(op.result, converter)
    body, indices = affine.loop_nest(converter, buffer.type.shape)
    element = body.emit(affine.Load.create(source, indices[::-1]))
    body.insert(affine.Store.create(element, buffer, indices))
    return buffer


@pyopt.pattern
def lower_arithmetic(op: Arithmetic, converter: Converter) -> Replacement:
    sources, buffer = converter.values(op.operands), allocate(op.result, converter)
    body, indices = affine.loop_nest(converter, buffer.type.shape)
    lhs, rhs = (body.emit(affine.Load.create(source, indices)) for source in sources)
    element = body.emit((arith.AddF if isinstance(op, Add) else arith.MulF).create(lhs, rhs))
    body.insert(affine.Store.create(element, buffer, indices))
    return buffer


@pyopt.pattern
def lower_print(op: Print, converter: Converter) -> Replacement:
    buffer = converter.value(op.array)
    if not pyopt.lookup_symbol(op, "printNewline"):
        declaration = func.Func.declaration("printNewline", pyopt.FunctionType((), ()))
        converter.before(op.enclosing(func.Func)).insert(declaration)
    row, row_indices = affine.loop_nest(converter, buffer.type.shape[:-1])
    body, column = affine.loop_nest(row, buffer.type.shape[-1:])
    body.insert(Put.create(body.emit(affine.Load.create(buffer, row_indices + column))))
    row.insert(func.Call.build(callee="printNewline"))
    return []


class ToAffine(pyopt.Pass, name="toy-to-affine"):
    """Hold each array in a buffer, and compute it in affine loops."""

    def run(self, root: Operation) -> None:
        patterns = [lower_constant, lower_transpose, lower_arithmetic, lower_print]
        pyopt.convert(
            root,
            [*patterns, *pyopt.structural_patterns],
            buffer_type,
            must_go=lambda op: op.name.startswith("toy.") and not isinstance(op, Put),
        )


@pyopt.to_llvm
def lower_put(op: Put, lowering: pyopt.Lowering) -> Replacement:
    lowering.call("printF64", [op.number])
    lowering.call("printString", [lowering.string(" ", "space")])
    return []

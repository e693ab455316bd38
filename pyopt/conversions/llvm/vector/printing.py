"""Printing a scalar, a string or punctuation, through the functions of MLIR's runner library."""

from pyopt.conversions.llvm.lowering import Lowering
from pyopt.dialects import arith, llvm, vector
from pyopt.ir import Type, Value
from pyopt.ir.types import IntegerType, bf16, f16, f32, f64, i16, i64, index
from pyopt.rewrite import Decline, pattern

_PUNCTUATION = {
    "newline": "printNewline",
    "comma": "printComma",
    "open": "printOpen",
    "close": "printClose",
}
_FLOATS: dict[Type, str] = {f16: "printF16", bf16: "printBF16", f32: "printF32", f64: "printF64"}


@pattern
def lower_print(op: vector.Print, b: Lowering) -> None:
    """vector.print %x : f32 -> llvm.call @printF32(%x), llvm.call @printNewline()"""
    if op.source:
        _print_scalar(b, op.source)
    if op.text is not None:
        b.call("printString", [b.string(op.text, "vector_print_str")])
    elif op.punctuation in _PUNCTUATION:
        b.call(_PUNCTUATION[op.punctuation])
    b.erase(op)


def _print_scalar(b: Lowering, source: Value) -> None:
    type = source.type
    if type in _FLOATS:
        value = b.value(source)
        # C has no portable type for the short floats, so the library takes their bits.
        b.call(_FLOATS[type], [b.op(llvm.Bitcast, value, to=i16) if type in (f16, bf16) else value])
    elif type is index:
        b.call("printU64", [b.resize(b.value(source), i64, llvm.ZExt)])
    elif isinstance(type, IntegerType) and 0 < type.width <= 64:
        value, is_unsigned = b.value(source), type.signedness == "u"
        if type.width < 64:
            extension = arith.ExtUI if is_unsigned or type.width == 1 else arith.ExtSI
            value = b.emit(extension.create(value, i64))
        b.call("printU64" if is_unsigned else "printI64", [value])
    else:
        raise Decline(f"the library has no function that prints {type}")

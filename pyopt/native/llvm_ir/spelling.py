"""Names and types, as LLVM IR writes them."""

import re
from functools import lru_cache

from pyopt.dialects import llvm
from pyopt.ir import Type
from pyopt.ir.spelling import quoted
from pyopt.ir.types import FloatType, IntegerType, VectorType

_BARE_NAME = re.compile(r"[A-Za-z$._][\w$.]*", re.ASCII)
_FLOATS = {
    "f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double", "f80": "x86_fp80",
    "f128": "fp128",
}  # fmt: skip


class Untranslatable(Exception):  # noqa: N818 - reads as what it reports
    """Raise one with the reason: the writer adds the op that it was at."""


def spell_symbol(name: str) -> str:
    return "@" + (name if _BARE_NAME.fullmatch(name) else quoted(name))


@lru_cache(1024)
def spell_type(type: Type) -> str:
    """A struct's name means nothing to LLVM, since pointers are opaque, so it is left out."""
    match type:
        case IntegerType(signedness=""):
            return f"i{type.width}"
        case FloatType() if type.name in _FLOATS:
            return _FLOATS[type.name]
        case VectorType(shape=(size,)):
            return f"<{'vscale x ' * bool(type.scalable)}{size} x {spell_type(type.element)}>"
        case llvm.PointerType():
            return f"ptr addrspace({type.address_space})" if type.address_space else "ptr"
        case llvm.ArrayType():
            return f"[{type.size} x {spell_type(type.element)}]"
        case llvm.StructType():
            members = f"{{ {', '.join(map(spell_type, type.members))} }}"
            return f"<{members}>" if type.is_packed else members
        case llvm.FunctionType():
            inputs = [*map(spell_type, type.inputs), *["..."] * type.is_variadic]
            return f"{spell_type(type.result)} ({', '.join(inputs)})"
        case llvm.VoidType():
            return "void"
    raise Untranslatable(f"LLVM IR has no type like '{type}'")


def mangle(type: Type) -> str:
    """The type as part of an intrinsic's name."""
    if isinstance(type, VectorType):
        return f"{'nx' * bool(type.scalable)}v{type.size}{mangle(type.element)}"
    return f"p{type.address_space}" if isinstance(type, llvm.PointerType) else str(type)


def words(*parts: object) -> str:
    """Those that are not empty, with spaces between."""
    return " ".join([str(part) for part in parts if part])

"""Constants, which in LLVM IR are not instructions but are written where they are used."""

import math
import struct
from collections.abc import Sequence

from pyopt.dialects import llvm
from pyopt.ir import Attribute, Type
from pyopt.ir.attributes import (
    ArrayAttr,
    FloatAttr,
    IntegerAttr,
    OpaqueAttr,
    StringAttr,
    SymbolRefAttr,
)
from pyopt.ir.elements import DenseElementsAttr, DenseResourceAttr, element_bytes, scalar_type
from pyopt.ir.spelling import quoted
from pyopt.ir.types import FloatType, IntegerType, VectorType, i1, to_signed
from pyopt.native.llvm_ir.spelling import Untranslatable, spell_symbol, spell_type

ZERO = "zeroinitializer"
_PLACEHOLDERS = {
    llvm.Zero.stands_for: ZERO,
    llvm.Undef.stands_for: "undef",
    llvm.Poison.stands_for: "poison",
}


def spell_constant(value: Attribute, type: Type) -> str:
    match value:
        case IntegerAttr():
            return _spell_converted(value.value, value.type, type)
        case FloatAttr():
            return _spell_converted(value.bits, value.type, type)
        case StringAttr():
            return "c" + quoted(value.value)
        case OpaqueAttr() if value in _PLACEHOLDERS:
            return _PLACEHOLDERS[value]
        case SymbolRefAttr():
            return spell_symbol(value.root)
        case ArrayAttr() if len(value.items) == len(members := members_of(type)):
            return spell_aggregate(list(map(spell_constant, value.items, members)), type)
        case DenseElementsAttr():
            return _spell_elements(value, type)
        case DenseResourceAttr():
            return _spell_elements(DenseElementsAttr(value.type, resource_bytes(value)), type)
    raise Untranslatable(f"a constant of type '{type}' cannot be made from this kind of attribute")


def resource_bytes(value: DenseResourceAttr) -> bytes:
    name, type = value.resource.name, value.type
    if (data := value.resource.decode()) is None:
        raise Untranslatable(f"the file leaves out the data of the resource '{name}'")
    if len(data) != type.size * element_bytes(type.element):
        raise Untranslatable(
            f"the resource '{name}' has {len(data)} bytes, which do not make a '{type}'"
        )
    return data


def _spell_converted(number: int, source: Type, type: Type) -> str:
    """An integer may change its width. LLVM holds a float that it lacks as an integer."""
    if isinstance(source, FloatType):
        fits = type in (source, IntegerType(source.width))
    else:
        fits = isinstance(type, IntegerType)
    if not fits:
        raise Untranslatable(f"a number of type '{source}' cannot be a constant of type '{type}'")
    return spell_number(number, type)


def spell_number(bits: int, type: Type) -> str:
    """Floats go in hexadecimal, which is exact. One of 32 bits is written as the equal double."""
    if type is i1:
        return "true" if bits & 1 else "false"
    if isinstance(type, IntegerType):
        return str(to_signed(bits, type.width))
    if not isinstance(type, FloatType):
        raise Untranslatable(f"a number cannot have the type '{type}'")
    match type.name:
        case "f32" if math.isnan(type.format.decode(bits)):
            sign, payload = bits >> 31, bits & 0x7FFFFF  # Python would quiet a signalling NaN
            return f"0x{sign << 63 | 0x7FF << 52 | payload << 29:016X}"
        case "f32":
            return "0x" + struct.pack(">d", type.format.decode(bits)).hex().upper()
        case "f128":
            return f"0xL{bits % 2**64:016X}{bits >> 64:016X}"
    letter = {"f16": "H", "bf16": "R", "f80": "K"}.get(type.name, "")
    return f"0x{letter}{bits:0{type.width // 4}X}"


def members_of(type: Type) -> Sequence[Type]:
    """Those of a struct, an array or a vector; any other type has none."""
    if isinstance(type, llvm.ArrayType | VectorType):
        return [type.element] * type.size
    return type.members if isinstance(type, llvm.StructType) else ()


def spell_aggregate(members: Sequence[str], type: Type) -> str:
    pairs = zip(map(spell_type, members_of(type)), members, strict=True)
    inside = ", ".join([f"{member_type} {member}" for member_type, member in pairs])
    if isinstance(type, llvm.StructType):
        return f"<{{ {inside} }}>" if type.is_packed else f"{{ {inside} }}"
    return f"<{inside}>" if isinstance(type, VectorType) else f"[{inside}]"


def _spell_elements(value: DenseElementsAttr, type: Type) -> str:
    """The elements fill the type in order, whatever shape the attribute gives them."""
    if not any(value.data) or not value.type.size:
        return ZERO
    nested = [type]
    while members := members_of(nested[-1]):
        nested.append(members[0])
    scalar = nested.pop()
    source = scalar_type(value.type.element)
    texts = [_spell_converted(number, source, scalar) for number in value.numbers()]
    for level in reversed(nested):
        size = len(members_of(level))
        if len(texts) == 1 and isinstance(level, VectorType):
            texts = [f"splat ({spell_type(scalar)} {texts[0]})"]
        elif len(texts) == 1:
            texts = [spell_aggregate(texts * size, level)]
        elif len(texts) % size == 0:
            rows = range(0, len(texts), size)
            texts = [spell_aggregate(texts[row : row + size], level) for row in rows]
        else:
            break
    if len(texts) != 1:
        raise Untranslatable(f"the {value.type.size} elements do not make a '{type}'")
    return texts[0]

"""Builds the rules of `grammar/legacy.lark`: old syntax for types, and for ops that still exist."""

from typing import Any

from pyopt.dialects import arith, bufferization, complex, linalg, scf
from pyopt.dialects.legacy.linalg_ops import PERMUTATIONS
from pyopt.dialects.legacy.old_op import tensor_like
from pyopt.dialects.linalg.named import ParsedOperands, Settings
from pyopt.dialects.memref.globals import UntypedValue, memref_resource_value
from pyopt.dialects.shaped import Expand, Groups
from pyopt.ir import Attribute, Operation, Region, Type
from pyopt.ir.attributes import ArrayAttr, StridedLayoutAttr, TypeAttr
from pyopt.ir.types import AnyMemRefType, AnyTensorType
from pyopt.syntax import Attributes, Reader, StringToken, Token, ValueRef, rule
from pyopt.syntax.rules import operations, types


@rule
def legacy_type_alias(reader: Reader, name: Token, type: Type) -> None:
    """`!name = type f32`"""
    operations.alias_definition(reader, name, TypeAttr(type))


@rule
def legacy_layout(reader: Reader, offset: int, strides: list[int] | None) -> Attribute:
    """`offset: ?, strides: [?, 1]`"""
    return StridedLayoutAttr(tuple(strides or ()), offset)


@rule
def legacy_strided_memref(
    reader: Reader, sizes: Token, element: Type, layout: Attribute, space: Attribute | None
) -> Type:
    return types.memref_type(reader, sizes, element, [layout, space] if space else [layout])


@rule
def legacy_opaque_value(reader: Reader, dialect: StringToken, data: StringToken) -> UntypedValue:
    """`opaque<"_", "0xDEADBEEF">`, which stood for elided weights."""
    if data.text != "0xDEADBEEF":
        raise reader.error_at(data.offset, "opaque elements no longer exist, unless elided")
    return memref_resource_value(reader, "__elided__")


@rule
def legacy_opaque_elements(reader: Reader, value: UntypedValue, type: Type) -> Attribute:
    return value(type)


@rule
def legacy_maxf(reader: Reader) -> Token:
    return Token("NAME", "maximumf")


@rule
def legacy_minf(reader: Reader) -> Token:
    return Token("NAME", "minimumf")


@rule
def legacy_constant(reader: Reader, attributes: Attributes, value: Attribute) -> Operation:
    """`constant 1 : i32`"""
    _refuse_func_constant(reader)
    return arith.Constant.parse(reader, attributes, value)


@rule
def legacy_complex_constant(
    reader: Reader, attributes: Attributes, parts: list[Attribute], type: Type
) -> Operation:
    """`constant [1.0, 2.0] : complex<f64>`"""
    _refuse_func_constant(reader)
    return complex.Constant.parse(reader, ArrayAttr(tuple(parts)), attributes, type)


def _refuse_func_constant(reader: Reader) -> None:
    """Today `constant` is short for `func.constant`. Spelled in full, that never held data."""
    _, offset = reader.open_ops[-1]
    if reader.source.text[offset : offset + 5] == b"func.":
        raise reader.error("invalid kind of attribute specified")


@rule
def legacy_expand(
    reader: Reader,
    source: ValueRef,
    groups: Groups | None,
    attributes: Attributes,
    type: Type,
    result: Type,
) -> Operation:
    """An expansion without `output_shape`. The upgrade works that out."""
    kind, _ = reader.open_ops[-1]
    op: Expand = kind([reader.value(source, type)], [result], attributes)
    op.groups = groups or ()
    return op


@rule
def legacy_to_tensor(
    reader: Reader, operand: list[Any], attributes: Attributes, type: Type
) -> Operation:
    source, restrict, writable = operand
    return bufferization.ToTensor.build(
        attributes,
        result=tensor_like(reader, type),
        source=reader.value(source, type),
        restrict=restrict,
        writable=writable,
    )


@rule
def legacy_to_buffer(
    reader: Reader, operand: list[Any], attributes: Attributes, type: Type
) -> Operation:
    source, read_only = operand
    tensor = reader.value(source, tensor_like(reader, type))
    return bufferization.ToBuffer.build(attributes, source=tensor, read_only=read_only, result=type)


@rule
def legacy_fill_or_copy(
    reader: Reader,
    refs: list[ValueRef],
    attributes: Attributes,
    types: list[Type],
    results: list[Type] | None,
) -> Operation:
    """`linalg.fill(%value, %init)`, at first in the other order; `linalg.copy(%from, %to)`."""
    kind, _ = reader.open_ops[-1]
    if kind not in (linalg.Fill, linalg.Copy) or len(refs) != 2:
        raise reader.error("expected 'ins' or 'outs'")
    input, init = reader.values(refs, types)
    if kind is linalg.Fill and isinstance(input.type, AnyMemRefType | AnyTensorType):
        input, init = init, input
    if kind is linalg.Copy and any(key in (attributes or ()) for key in PERMUTATIONS):
        return linalg.Copy([input, init], (), attributes)  # incomplete, and so to be upgraded
    operands = ParsedOperands([input], [init], {})
    op: Operation = kind.parse(reader, Settings(), attributes, operands, results)
    return op


@rule
def legacy_reduce(reader: Reader, value: ValueRef, type: Type, region: Region) -> Operation:
    """`scf.reduce(%value) : type {...}`, of which a loop had one for each result."""
    return scf.Reduce([reader.value(value, type)], (), None, [region])

"""Ops that find and rewrite linalg ops."""

from collections.abc import Mapping, Sequence
from typing import Self

from pyopt.dialects.transform.base import HANDLE, Signature, TransformOp
from pyopt.dialects.transform.clauses import Clause, FunctionalForm
from pyopt.ir import Attribute, Type
from pyopt.ir.attributes import DictionaryAttr
from pyopt.ir.constraints import DICTIONARY, I64_ARRAY, STRING, array_of, numbered_cases, type_kind
from pyopt.ir.fields import Operand, OptionalProperty, Result
from pyopt.ir.types import i32
from pyopt.syntax import Printer, Reader, Token, ValueRef, rule

_INTERFACES = ("LinalgOp", "TilingInterface", "LoopLikeInterface")
_TYPE = type_kind(Type, "any type attribute")

_FILTERS = {
    "ops": " ops{%s}",
    "interface": " interface{%s}",
    "op_attrs": " attributes %s",
    "filter_result_type": " filter_result_type = %s",
    "filter_operand_types": " filter_operand_types = %s",
}

Filter = tuple[str, object]


@rule
def transform_ops_filter(reader: Reader, names: Attribute) -> Filter:
    return "ops", names


@rule
def transform_interface_filter(reader: Reader, name: Token) -> Filter:
    if name.value not in _INTERFACES:
        raise reader.error(f'invalid interface attribute specification: "{name.value}"', name)
    return "interface", name.value


@rule
def transform_attributes_filter(reader: Reader, entries: Mapping[str, Attribute]) -> Filter:
    return "op_attrs", DictionaryAttr.of(entries)


@rule
def transform_result_filter(reader: Reader, type: Type) -> Filter:
    return "filter_result_type", type


@rule
def transform_operands_filter(reader: Reader, types: Attribute) -> Filter:
    return "filter_operand_types", types


class Match(TransformOp, name="transform.structured.match"):
    form = "_TRANSFORM_MATCH"

    ops = OptionalProperty(array_of(STRING, "string array attribute"))
    interface = OptionalProperty(numbered_cases(_INTERFACES, i32, "An interface to match"))
    op_attrs = OptionalProperty(DICTIONARY)
    filter_result_type = OptionalProperty(_TYPE)
    filter_operand_types = OptionalProperty(array_of(_TYPE, "type array attribute"))
    target = Operand(HANDLE)
    result = Result(HANDLE)

    @classmethod
    def parse(
        cls, reader: Reader, filters: list[Filter], target: ValueRef, signature: Signature
    ) -> Self:
        return cls.from_signature(reader, [target], signature, **dict(filters))

    def print(self, p: Printer) -> str:
        written = {key: p[value] for key, value in self.properties.items()}
        written["interface"] = str(self.interface)
        filters = "".join(
            spelling % written[key] for key, spelling in _FILTERS.items() if key in self.properties
        )
        return f"{filters} in {p[self.target]}{p.attributes(self)} : {p.signature(self)}"


class ConvertConv2DToImg2Col(FunctionalForm, name="transform.structured.convert_conv2d_to_img2col"):
    consumes = (0,)

    columns = Result(HANDLE)
    transformed = Result(HANDLE)

    def result_names(self) -> Sequence[str]:
        return "img2col_tensor", "transformed"


class Generalize(FunctionalForm, name="transform.structured.generalize"):
    consumes = (0,)

    result = Result(HANDLE)


class Interchange(FunctionalForm, name="transform.structured.interchange"):
    consumes = (0,)
    clauses = (Clause("iterator_interchange =", "iterator_interchange"),)

    iterator_interchange = OptionalProperty(
        I64_ARRAY.where("whose value is non-negative", lambda values: min(values, default=0) >= 0)
    )
    result = Result(HANDLE)

    def verify_self(self) -> None:
        order = self.iterator_interchange or ()
        if sorted(order) != list(range(len(order))):
            found = ", ".join(map(str, order))
            raise self.error(f"expects iterator_interchange to be a permutation, found {found}")

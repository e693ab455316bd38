"""Function definitions, and the return from one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Self

from pyopt.dialects.func.signatures import HasParameters, Parameter, parameter_attributes
from pyopt.ir import Attribute, Block, Operation, Region, Type
from pyopt.ir.attribute_kinds import FUNCTION_TYPE, STRING
from pyopt.ir.attributes import DictionaryAttr, spell_symbol
from pyopt.ir.dialect_attributes import ON_ARGUMENTS, check_dialect_attributes
from pyopt.ir.fields import Flag, OptionalProperty, Property, SubRegion
from pyopt.ir.interfaces import CallableLike, ReturnLike
from pyopt.ir.symbols import verify_symbol
from pyopt.ir.types import FunctionType
from pyopt.syntax import Argument, Attributes, CustomOp, ForwardingForm, Printer, Reader, Token

KERNEL = "pyopt.kernel"
"""The attribute of a function that ops have been outlined into. It says what they were."""


class FunctionLike(CustomOp, HasParameters, CallableLike):
    """`op private @name(%a: type {attributes}) -> type attributes {...} { body }`"""

    form = "_FUNCTION"
    is_isolated = is_allocation_scope = True

    sym_name = Property(STRING)
    function_type = Property(FUNCTION_TYPE)
    sym_visibility = OptionalProperty(STRING)
    region = SubRegion()

    @property
    def body(self) -> Block:
        """The entry block, which a declaration lacks."""
        return self.region.entry

    @property
    def is_declaration(self) -> bool:
        return not self.region.blocks

    def set_argument_attributes(self, position: int, attributes: Mapping[str, Attribute]) -> None:
        each = list(self.arg_attrs or [DictionaryAttr(())] * len(self.function_type.inputs))
        each[position] = DictionaryAttr.of(attributes)
        self.arg_attrs = each if any(dictionary.items for dictionary in each) else None

    def verify_argument_types(self, call: Operation) -> None:
        """For a call of this function that is known to pass as many operands as it takes."""
        pairs = zip(self.function_type.inputs, call.operand_types, strict=True)
        for position, (wanted, given) in enumerate(pairs):
            if given is not wanted:
                raise call.error(
                    f"operand type mismatch: expected operand type '{wanted}', "
                    f"but provided '{given}' for operand number {position}"
                )

    @classmethod
    def parse_head(
        cls,
        reader: Reader,
        visibility: list[Token] | None,
        name: Token,
        inputs: list[Parameter] | None,
        results: list[Parameter] | None,
        attributes: Attributes,
    ) -> tuple[Attributes, dict[str, Any]]:
        inputs, results = inputs or [], results or []
        named = [Argument(each.ref, each.type, each.location) for each in inputs if each.ref]
        if 0 < len(named) < len(inputs):
            wanted = "SSA identifier" if inputs[0].ref else "type instead of SSA identifier"
            raise reader.error(f"expected {wanted}")
        for key in ("sym_visibility", "sym_name", "function_type"):
            if attributes and key in attributes:
                raise reader.error(
                    f"'{key}' is an inferred attribute and should not be specified in the "
                    "explicit attribute dictionary"
                )
        reader.name_arguments(named)
        type = FunctionType(tuple(p.type for p in inputs), tuple(p.type for p in results))
        return attributes, {
            "sym_name": name.value,
            "sym_visibility": visibility and visibility[0].value,
            "function_type": type,
            **parameter_attributes(inputs, results),
        }

    @classmethod
    def parse(
        cls, reader: Reader, head: tuple[Attributes, dict[str, Any]], body: Region | None
    ) -> Self:
        reader.name_arguments(())  # a declaration leaves them unused
        if body and not body.blocks:
            raise reader.error("expected non-empty function body")
        attributes, fields = head
        return cls.build(attributes, region=body or Region(), **fields)

    def print(self, p: Printer) -> str:
        visibility = f" {self.sym_visibility}" if self.sym_visibility else ""
        type = self.function_type
        inputs = self.print_arguments(p, type.inputs, None if self.is_declaration else self.body)
        head = f"{visibility} {spell_symbol(self.sym_name)}({', '.join(inputs)})"
        head += self.print_results(p, type.results) + p.attributes(self, "no_inline", keyword=True)
        return head if self.is_declaration else f"{head} {p.region(self.region, arguments=False)}"

    def verify_self(self) -> None:
        verify_symbol(self)
        if self.is_declaration and self.sym_visibility in (None, "public"):
            raise self.error("symbol declaration cannot have public visibility")
        self._verify_dictionaries("argument", self.arg_attrs, self.function_type.inputs)
        for dictionary in self.arg_attrs or ():
            check_dialect_attributes(self, dictionary.entries, ON_ARGUMENTS)
        self._verify_dictionaries("result", self.res_attrs, self.function_type.results)
        if self.is_declaration:
            return
        inputs = self.function_type.inputs
        if len(self.body.arguments) != len(inputs):
            raise self.error(
                f"entry block must have {len(inputs)} arguments to match function signature"
            )
        for argument, type in zip(self.body.arguments, inputs, strict=True):
            if argument.type is not type:
                raise self.error(
                    f"type of entry block argument #{argument.index}('{argument.type}') must match "
                    f"the type of the corresponding argument in function signature('{type}')"
                )

    def _verify_dictionaries(
        self, noun: str, dictionaries: Sequence[DictionaryAttr] | None, types: Sequence[Type]
    ) -> None:
        if dictionaries is not None and len(dictionaries) != len(types):
            raise self.error(
                f"expects {noun} attribute array to have the same number of elements as the number "
                f"of function {noun}s, got {len(dictionaries)}, but expected {len(types)}"
            )
        if any("." not in name for each in dictionaries or () for name in each.entries):
            raise self.error(f"{noun}s may only have dialect attributes")


class Func(FunctionLike, name="func.func"):
    """Defines or declares a function."""

    default_dialect = "func"

    no_inline = Flag()

    @classmethod
    def declaration(cls, name: str, type: FunctionType, attributes: Attributes = None) -> Self:
        """A private declaration of a function that is defined elsewhere."""
        return cls.build(
            attributes, sym_name=name, sym_visibility="private", function_type=type, region=Region()
        )

    def return_ops(self) -> list[Return]:
        """Only `func.return`, where `returns` also counts the terminators of other dialects."""
        return [block.last for block in self.region.blocks if isinstance(block.last, Return)]


class Return(ForwardingForm, ReturnLike, name="func.return"):
    """Returns from a function."""

    parents = ("func.func",)

    def verify_self(self) -> None:
        function = self.parent
        assert isinstance(function, Func)
        name, results = function.sym_name, function.function_type.results
        if len(self.values) != len(results):
            raise self.error(
                f"has {len(self.values)} operands, but enclosing function (@{name}) "
                f"returns {len(results)}"
            )
        for position, (given, wanted) in enumerate(zip(self.operand_types, results, strict=True)):
            if given is not wanted:
                raise self.error(
                    f"type of return operand {position} ('{given}') doesn't match "
                    f"function result type ('{wanted}') in function @{name}",
                    named=False,
                )
